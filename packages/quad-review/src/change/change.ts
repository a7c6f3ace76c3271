import { createHash } from "node:crypto";
import { repositoryOptionsPath } from "@pugi/host/options/load";
import { type FileChange, pathsOf, readChanges } from "../helpers/git/changes.ts";
import { ownFileMatcher } from "../log/places.ts";
import { PLUGIN_NAME } from "../options.ts";
import { Redactor } from "../secrets/redactor.ts";
import { type NewSecret, scanCode } from "../secrets/scan.ts";
import { type Code, toCode } from "./code.ts";
import { type OwnCommit, readOwnCommits } from "./commits.ts";
import { readTextAt, type Setup } from "./setup.ts";
import { globMatcher, type Skipped, skipReason } from "./skip.ts";
import { editedSubmodules } from "./submodules.ts";

/** The change under review. Only the two lists of files still hold secrets; they are never sent. */
export interface Change {
  files: FileChange[];
  /** Those that are not skipped. */
  reviewedFiles: FileChange[];
  /** What the reviewers read. */
  code: Code[];
  skipped: Skipped[];
  newSecrets: NewSecret[];
  commits: OwnCommit[];
  guidance?: string;
  /** The gate's own settings that this change edits. They take effect once merged. */
  editedSettings: string[];
  redactor: Redactor;
}

const CONTEXT_LINES = 10;
const GUIDANCE_PATH = ".pugi/review.md";

export async function readChange({ repository, target, options }: Setup): Promise<Change> {
  const leaveOutUntracked = ownFileMatcher(repository, options);
  const [{ files, nestedRepositories }, submodules, commits, guidance, isIgnored] =
    await Promise.all([
      readChanges(repository, target, { context: CONTEXT_LINES, leaveOutUntracked }),
      target.head === "worktree" ? editedSubmodules(repository) : [],
      readOwnCommits(repository, target),
      readTextAt(repository, target.base, GUIDANCE_PATH),
      globMatcher(options.ignore),
    ]);

  const redactor = new Redactor();
  const code: Code[] = [];
  const newSecrets: NewSecret[][] = [];
  const skipped = [
    ...nestedRepositories.map((path) => ({ path, reason: "nested repository" })),
    ...submodules.map((path) => ({ path: `${path}/`, reason: "uncommitted work in a submodule" })),
  ];
  for (const file of files) {
    const reason = skipReason(file, isIgnored);
    const content = toCode(file);
    newSecrets.push(await scanCode(file, content, redactor));
    if (reason === undefined) code.push(content);
    else skipped.push({ path: file.path, reason });
  }

  const skippedPaths = new Set(skipped.map(({ path }) => path));
  const paths = new Set(files.flatMap(pathsOf));
  const settings = [repositoryOptionsPath(PLUGIN_NAME), GUIDANCE_PATH];
  return {
    ...(await redactor.clean({ commits, guidance })),
    files,
    reviewedFiles: files.filter((file) => !skippedPaths.has(file.path)),
    code: redactor.hide(code),
    skipped,
    newSecrets: newSecrets.flat(),
    editedSettings: settings.filter((path) => paths.has(path)),
    redactor,
  };
}

/** The same for the same diff, whether it is committed, staged or neither. */
export function fingerprint(files: FileChange[]): string {
  const hash = createHash("sha256");
  for (const { path, oldPath, oldMode, newMode, hunks } of files) {
    hash.update(JSON.stringify([path, oldPath, oldMode, newMode, hunks]));
  }
  return hash.digest("hex");
}
