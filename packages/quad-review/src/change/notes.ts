import type { GateArgs } from "../config/flags.ts";
import { git } from "../helpers/git/run.ts";
import { globMatcher } from "../helpers/paths/globs.ts";
import type { Change } from "./change.ts";
import type { Setup } from "./setup.ts";

interface Subject {
  setup: Setup;
  change: Change;
  flags: GateArgs["flags"];
}

/** What the user should know about the change itself, whatever the verdict. */
export async function changeNotes(subject: Subject): Promise<string[]> {
  const { baseFileNotes } = subject.change;
  return [...baseFileNotes, ...(await leftOut(subject)), ...(await fullGateAdvice(subject))];
}

async function leftOut({ setup: { repository, target }, change }: Subject): Promise<string[]> {
  if (change.files.length > 0 || target.head === "worktree") return [];
  const status = await git(repository, ["status", "--porcelain", "--untracked-files=normal"]);
  return status === "" ? [] : ["The working tree has changes that are no part of this comparison."];
}

async function fullGateAdvice({ setup, change, flags }: Subject): Promise<string[]> {
  if (!flags.triple) return [];
  const isSensitive = await globMatcher(setup.options.sensitivePaths, { nocase: true });
  const sensitive = change.files.find((file) => isSensitive(file.path));
  return sensitive
    ? [
        `${sensitive.path} is a sensitive path, so the full gate is recommended: run quad-review without --triple.`,
      ]
    : [];
}
