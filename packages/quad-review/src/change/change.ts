import { createHash } from "node:crypto";
import { type FileChange, pathsOf } from "../helpers/git/changes.ts";
import { GUIDANCE_PATH, readBaseTexts, refuseUnusable, baseFileNotes } from "./base-files.ts";
import { type OwnCommit, readOwnCommits } from "./commits.ts";
import { type DiffFile, toDiffFile } from "./diff-file.ts";
import { type Files, readFiles } from "./files.ts";
import { type AddedSecrets, SecretSearch } from "./new-secrets.ts";
import { Redactor } from "./secrets/redactor.ts";
import type { Setup } from "./setup.ts";

/** The change under review. Only the two lists of files still hold secrets; they are never sent. */
export interface Change extends Files, AddedSecrets {
  /** What the reviewers read. */
  code: DiffFile[];
  commits: OwnCommit[];
  guidance?: string;
  /** Where the gate's own settings differ from those that it used. */
  baseFileNotes: string[];
  redactor: Redactor;
}

/** `maxBytes` bounds the code that is left to review once files have been skipped. */
export async function readChange(setup: Setup, maxBytes: number): Promise<Change> {
  const { repository, target } = setup;
  const [{ files, reviewedFiles, skipped }, commits, texts] = await Promise.all([
    readFiles(setup, maxBytes),
    readOwnCommits(repository, target),
    readBaseTexts(repository, target.base, [GUIDANCE_PATH]),
  ]);
  const paths = new Set(files.flatMap(pathsOf));
  const baseFiles = [setup.optionsFile, ...texts];
  refuseUnusable(baseFiles, paths);

  const redactor = new Redactor();
  const reviewed = new Set(reviewedFiles);
  const code: DiffFile[] = [];
  const secrets = new SecretSearch(redactor);
  await secrets.addNames(files, skipped, commits);
  for (const file of files) {
    const content = toDiffFile(file);
    await secrets.addFile(file, content);
    if (reviewed.has(file)) code.push(content);
  }
  await secrets.addCommits(repository, target);
  await secrets.addMessages(commits);

  return {
    ...(await redactor.clean({ guidance: texts[0]?.text })),
    ...redactor.hide({ code, commits, skipped }),
    files,
    reviewedFiles,
    ...secrets.result(),
    baseFileNotes: await baseFileNotes(repository, baseFiles, paths),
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
