// A match is strong when a fix is undone whole, and the change does not say that it means to.

import { git, type GitContext } from "../../helpers/git/run.ts";
import type { Strength } from "./evidence.ts";
import type { LogEntry } from "./log/entry.ts";
import {
  isTitledAsFeature,
  isTitledAsFix,
  leavesFixOpen,
  readTitle,
  type Title,
} from "./log/titles.ts";

type Described = Title & { commit: string };

/** Every large merge holds some fix, without being one. */
const MAX_MERGED_COMMITS = 20;
const SAYS_REVERT = /\b(?:revert|undo|roll(?:s|ed|ing)? ?back|back(?:s|ed)? ?out)/i;

/** For a commit that is undone whole. `messages` are those of the change's own commits. */
export async function strengthOf(
  context: GitContext,
  entry: LogEntry,
  { messages, addsTest }: { messages: string[]; addsTest: boolean },
): Promise<Strength> {
  const commits = [entry, ...(await mergedCommits(context, entry))];
  const reverts = messages.filter((message) => SAYS_REVERT.test(message));
  const isMeant = commits.some((past) => reverts.some((message) => names(message, past)));
  if (isMeant) return "hint";

  const hasSignOfFix =
    (addsTest && !isTitledAsFeature(entry)) ||
    commits.some((past) => past.closesIssue || isTitledAsFix(past));
  return isTitledAsFix(entry) || (leavesFixOpen(entry) && hasSignOfFix) ? "strong" : "hint";
}

/** By its id, its pull request or its title. */
function names(message: string, { commit, pr, title }: Described): boolean {
  const ids = message.match(/\b[0-9a-f]{7,64}\b/g) ?? [];
  const numbers: string[] = message.match(/(?<=[#!]|\/pull\/|revert-)\d+/g) ?? [];
  return (
    ids.some((id) => commit.startsWith(id)) ||
    numbers.includes(String(pr)) ||
    message.includes(`"${title}`)
  );
}

async function mergedCommits(context: GitContext, entry: LogEntry): Promise<Described[]> {
  if (!entry.isMerge) return [];
  const flags = ["--no-merges", `-${MAX_MERGED_COMMITS + 1}`, "-z", "--format=%H%n%s%n%b"];
  const log = await git(context, ["log", ...flags, `${entry.parent}..${entry.commit}`, "--"]);
  const records = log.split("\0").slice(0, -1);
  if (records.length > MAX_MERGED_COMMITS) return [];
  return records.map((record) => {
    const [commit = "", subject = "", ...body] = record.split("\n");
    return { commit, ...readTitle(subject, body.join("\n")) };
  });
}
