import { createHash } from "node:crypto";
import { repositoryOptionsPath } from "@pugi/host/options/load";
import { type FileChange, pathsOf } from "../helpers/git/changes.ts";
import { PLUGIN_NAME } from "../options.ts";
import type { Redactor } from "../secrets/redactor.ts";
import { type NewSecret, scanCode } from "../secrets/scan.ts";
import { type Code, toCode } from "./code.ts";
import { type OwnCommit, readOwnCommits } from "./commits.ts";
import { type Files, readFiles } from "./files.ts";
import { readTextAt, type Setup } from "./setup.ts";

/** The change under review. Only the two lists of files still hold secrets; they are never sent. */
export interface Change extends Files {
  /** What the reviewers read. */
  code: Code[];
  newSecrets: NewSecret[];
  commits: OwnCommit[];
  guidance?: string;
  /** The gate's own settings that this change edits. They take effect once merged. */
  editedSettings: string[];
  redactor: Redactor;
}

const GUIDANCE_PATH = ".pugi/review.md";

/** `maxBytes` bounds the code that is left to review once files have been skipped. */
export async function readChange(
  setup: Setup,
  redactor: Redactor,
  maxBytes: number,
): Promise<Change> {
  const { repository, target } = setup;
  const [{ files, reviewedFiles, skipped }, commits, guidance] = await Promise.all([
    readFiles(setup, maxBytes),
    readOwnCommits(repository, target),
    readTextAt(repository, target.base, GUIDANCE_PATH),
  ]);

  const reviewed = new Set(reviewedFiles);
  const code: Code[] = [];
  const newSecrets: NewSecret[][] = [];
  for (const file of files) {
    const content = toCode(file);
    newSecrets.push(await scanCode(file, content, redactor));
    if (reviewed.has(file)) code.push(content);
  }

  const paths = new Set(files.flatMap(pathsOf));
  const settings = [repositoryOptionsPath(PLUGIN_NAME), GUIDANCE_PATH];
  return {
    ...(await redactor.clean({ commits, guidance })),
    files,
    reviewedFiles,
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
