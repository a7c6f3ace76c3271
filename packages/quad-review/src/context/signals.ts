/** Words that reviewers use when something went wrong before, or was left for later. */
const KEYWORDS =
  /\b(?:regress\w*|broke|broken|fix (?:\w+ )?later|todos?|hack(?:s|y|ed|ing)?|xxx|known issues?|revert\w*|roll(?:s|ed|ing)? ?backs?)\b/i;

const RISKY =
  /\b(?:mutex(?:es)?|races?|racy|racing|dead ?lock\w*|leak\w*|drop (?:table|column)s?|truncat\w+|unsafe\w*|nosec|skip(?:s|ped|ping)? ?auth(?:entication|orization|orisation|n|z)?)\b|\b(?:eval|exec(?: file)?(?: sync)?) ?\(/i;

/** Longer lines are minified code, where a match says nothing and a user's regex could crawl. */
const MAX_LINE_LENGTH = 1000;

export type LineTest = (line: string) => boolean;

export function keywordTest(custom?: RegExp): LineTest {
  return lineTest(KEYWORDS, custom);
}

export function riskTest(custom?: RegExp): LineTest {
  return lineTest(RISKY, custom);
}

function lineTest(standard: RegExp, custom?: RegExp): LineTest {
  return (line) => {
    const text = line.slice(0, MAX_LINE_LENGTH);
    return custom ? custom.test(text) : standard.test(splitIdentifiers(text));
  };
}

/** `skipAuth`, `SKIP_AUTH` and `skip-auth` all become two words. */
function splitIdentifiers(text: string): string {
  return text.replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|[\s_-]+/g, " ");
}
