import { existsSync } from "node:fs";
import { join } from "node:path";
import { count } from "@pugi/toolkit/text/format";
import type { GateArgs } from "../config/flags.ts";
import { git } from "../helpers/git/run.ts";
import { globMatcher } from "../helpers/paths/globs.ts";
import type { Change } from "./change.ts";
import { placeOfSecret } from "./new-secrets.ts";
import type { Setup } from "./setup.ts";

interface Subject {
  setup: Setup;
  change: Change;
  flags: GateArgs["flags"];
}

const MAX_NAMED = 5;

/** What the user should know about the change itself, whatever the verdict. */
export async function changeNotes(subject: Subject): Promise<string[]> {
  const { baseFileNotes, redactor } = subject.change;
  return redactor.hide([
    ...baseFileNotes,
    ...possibleSecrets(subject),
    ...(await leftOut(subject)),
    ...unfinishedRebase(subject),
    ...(await fullGateAdvice(subject)),
  ]);
}

function possibleSecrets({ change: { possibleSecrets: found } }: Subject): string[] {
  if (found.length === 0) return [];
  const places = found.slice(0, MAX_NAMED).map(placeOfSecret);
  const more = found.length > MAX_NAMED ? ` and ${found.length - MAX_NAMED} more` : "";
  return [
    `Redacted ${count(found.length, "new value")} that may be secret: ${places.join(", ")}${more}. Check before you push.`,
  ];
}

function unfinishedRebase({ setup: { repository, target } }: Subject): string[] {
  const isOnDisk = (folder: string) => existsSync(join(repository.gitDir, folder));
  if (!["rebase-merge", "rebase-apply"].some(isOnDisk) || target.head === "index") return [];
  return ["A rebase is in progress. The commits that it has yet to apply were not reviewed."];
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
