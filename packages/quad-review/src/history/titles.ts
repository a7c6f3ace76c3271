export interface Title {
  title: string;
  pr?: number;
}

/** How GitHub, Bitbucket and GitLab start a merge whose title is the first line of the body. */
const MERGE_SUBJECT =
  /^(?:Merge pull request #\d+|Merged in \S+ \(pull request #\d+\)|Merge branch )/;
const PR_IN_SUBJECT =
  /^Merge pull request #(\d+)|^Merged PR (\d+):|\((?:pull request )?[#!](\d+)\)\.?$/;
const PR_IN_BODY = /^See merge request \S*!(\d+)$|^PR-URL: \S+\/pull\/(\d+)$/m;

const CONVENTIONAL_TYPE = /^([a-z]+)(?:\(([^)]*)\))?!?:/i;
const FIX_TYPE = /^(?:fix|bugfix|hotfix|bug|security)$/i;
const OTHER_TYPE = /^(?:feat|chore|docs?|tests?|refactor|style|build|release|revert)$/i;
const BUG_WORD =
  /\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?|bugs?|regressions?|crash(?:e[sd]|ing)?|leak(?:s|ed|ing)?|deadlocks?|race condition|panics?|segfaults?|overflows?|vulnerabilit(?:y|ies)|CVE-\d+|prevent(?:s|ed)?|work ?around)\b/i;
const COSMETIC =
  /\b(?:typos?|spelling|grammar|docs|docstrings?|documentation|readme|changelog|lint(?:er|ing)?|flake8|pep ?8|clippy|whitespace)\b/i;
const REVERT_TITLE =
  /^(?:\w+(?:\([^)]*\))?!?: *)?(?:revert|roll(?:s|ed)? ?back|back(?:s|ed)? out)/i;
const REVERT_LINE = /^This reverts commit \w+/m;

/** The title that people gave a commit, and the pull request that brought it in. */
export function readTitle(subject: string, body: string): Title {
  const numbers = PR_IN_SUBJECT.exec(subject) ?? PR_IN_BODY.exec(body);
  const pr = numbers?.slice(1).find((digits) => digits !== undefined);
  if (pr === undefined) return { title: subject.trim() };
  const title = MERGE_SUBJECT.test(subject)
    ? body.trim().split("\n", 1)[0]?.trim()
    : subject.replace(/^Merged PR \d+: *| *\([#!]\d+\)\.?$/, "");
  return { title: title || subject, pr: Number(pr) };
}

export function isTitledAsFix(title: string): boolean {
  if (declaresRevert(title)) return false;
  const [, type = ""] = CONVENTIONAL_TYPE.exec(title) ?? [];
  if (FIX_TYPE.test(type)) return true;
  return !OTHER_TYPE.test(type) && BUG_WORD.test(title) && !COSMETIC.test(title);
}

export function declaresRevert(message: string): boolean {
  return REVERT_TITLE.test(message) || REVERT_LINE.test(message);
}
