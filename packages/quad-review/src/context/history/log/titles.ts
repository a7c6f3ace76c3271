export interface Title {
  title: string;
  pr?: number;
  /** The branch that a merge names, as words. */
  branch?: string;
  closesIssue?: true;
}

/** How GitHub, Bitbucket and GitLab start a merge whose title is the first line of the body. */
const MERGE_SUBJECT = /^(?:Merge pull request|Merged in|Merge branch) /;
const PR_IN_SUBJECT =
  /^Merge pull request #(\d{1,9})|^Merged PR (\d{1,9}):|\((?:pull request )?[#!](\d{1,9})\)\.?$/;
const PR_IN_BODY = /^See merge request \S*!(\d{1,9})$|^PR-URL: \S+\/pull\/(\d{1,9})$/m;

const MERGED_BRANCH =
  /^Merge pull request #\d+ from [^/]+\/(\S+)|^Merge branch '([^']+)'|^Merged in (\S+)/;

const CONVENTIONAL_TYPE = /^([a-z]+)(?:\([^)]*\))?!?:/i;
const FIX_TYPE = /^(?:fix|bugfix|hotfix|bug|security)$/i;
const OTHER_TYPE = /^(?:feat|chore|docs?|tests?|refactor|style|build|ci|release|revert)$/i;
const BUG_WORD =
  /\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?|bugs?|regressions?|crash(?:e[sd]|ing)?|leak(?:s|ed|ing)?|deadlocks?|race condition|panics?|segfaults?|overflows?|vulnerabilit(?:y|ies)|CVE-\d+|prevent(?:s|ed)?|work ?around)\b/i;
const CLOSES_ISSUE =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(?:issue )?(?:[\w./-]*#\d|[A-Z]{2,10}-\d|\S+\/issues\/\d)/i;
const ISSUE_BRANCH = /\bissue ?\d/i;
const COSMETIC =
  /\b(?:typos?|spelling|grammar|docs|docstrings?|documentation|readme|changelog|lint(?:er|ing)?|flake8|pep ?8|clippy|whitespace)\b/i;
const TIDYING =
  /^(?:\S+: )?(?:refactor|rename|move|clean|tidy|simplify|bump|upgrade|release|deprecate|merge (?:remote|branch \S+ of))/i;
/** Adds something, and not one of the things that a fix adds. */
const FEATURE =
  /^(?:\S+: )?(?:add|implement|introduce|expose|support)(?!.*(?:check|guard|missing|valid|limit|timeout|handl|retry|lock|escap|saniti|fallback|test))/i;
const REVERT_TITLE =
  /^(?:\w+(?:\([^)]*\))?!?: *)?(?:revert|roll(?:s|ed)? ?back|back(?:s|ed)? out)/i;
const REVERT_LINE = /^This reverts commit \w+/m;

/** The title that people gave a commit, and the pull request that brought it in. */
export function readTitle(subject: string, body: string): Title {
  const pr = firstGroup(PR_IN_SUBJECT, subject) ?? firstGroup(PR_IN_BODY, body);
  const branch = firstGroup(MERGED_BRANCH, subject)?.replace(/[\W_]+/g, " ");
  const closesIssue = CLOSES_ISSUE.test(`${subject}\n${body}`) || undefined;
  if (pr === undefined) return { title: subject.trim(), branch, closesIssue };

  const title = MERGE_SUBJECT.test(subject)
    ? body.trim().split("\n", 1)[0]
    : subject.replace(/^Merged PR \d+:|\([#!]\d+\)\.?$/, "");
  return { title: title?.trim() || subject, pr: Number(pr), branch, closesIssue };
}

export function isTitledAsFix({ title, branch = "" }: Title): boolean {
  if (declaresRevert(title)) return false;
  const type = firstGroup(CONVENTIONAL_TYPE, title) ?? "";
  if (FIX_TYPE.test(type)) return true;
  if (OTHER_TYPE.test(type) || COSMETIC.test(`${title} ${branch}`)) return false;
  return BUG_WORD.test(`${title} ${branch}`) || ISSUE_BRANCH.test(branch);
}

/** Whether a title leaves it open that the commit is a fix. */
export function leavesFixOpen({ title }: Title): boolean {
  const type = firstGroup(CONVENTIONAL_TYPE, title) ?? "";
  return (
    !OTHER_TYPE.test(type) && ![COSMETIC, TIDYING, REVERT_TITLE].some((words) => words.test(title))
  );
}

export function isTitledAsFeature({ title }: Title): boolean {
  return FEATURE.test(title);
}

export function declaresRevert(message: string): boolean {
  return REVERT_TITLE.test(message) || REVERT_LINE.test(message);
}

function firstGroup(pattern: RegExp, text: string): string | undefined {
  return pattern
    .exec(text)
    ?.slice(1)
    .find((group) => group !== undefined);
}
