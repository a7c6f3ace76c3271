// Which commit did a fix repair? Its message may say. If not, the lines that it rewrote do.

import type { FileChange } from "../helpers/git/changes.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { git } from "../helpers/git/run.ts";
import type { Commit } from "./commits.ts";

export interface BlamedLine {
  commit: string;
  text: string;
}

/** Lines that stood longer than this before their fix were probably right when they were written. */
const MAX_AGE_SECONDS = 180 * 24 * 60 * 60;
const REFERENCE = /\b[0-9a-f]{7,64}\b|[#!]\d+\b|(?<=\/pull\/)\d+/g;
const BLAMING_PHRASE =
  /(?:^fixes: (?=[0-9a-f]{7})|\b(?:regress(?:ion|ed)|introduced|broken?|caused) (?:\w+ ){0,2}?(?:in|by|from|since|with)\s).{0,80}/gim;
const COMMENT = /^(?:\/\/|\/\*|\*\s|\*\/|#\s)/;

/** The commit ids, whole or short, and the pull request numbers in a text. */
export function referencesIn(text: string): string[] {
  return (text.match(REFERENCE) ?? []).map((reference) => reference.replace(/^[#!]/, ""));
}

export function isReferenceTo(reference: string, { id, pr }: Commit): boolean {
  return reference === String(pr) || (reference.length >= 7 && id.startsWith(reference));
}

/** What a message blames, as in "a regression from 1a2b3c4". */
export function blamedInMessage({ message }: Commit): string[] {
  return (message.match(BLAMING_PHRASE) ?? []).flatMap((phrase) => referencesIn(phrase)[0] ?? []);
}

/** The last commit to touch each line of code that a fix removed. An old line has no commit. */
export async function blameRemovedLines(
  repository: Repository,
  fix: Commit,
  files: FileChange[],
): Promise<BlamedLine[]> {
  const blamed: BlamedLine[] = [];
  for (const { path, oldPath = path, hunks } of files) {
    const ranges = hunks
      .filter(({ oldLines }) => oldLines > 0)
      .map(({ oldStart, oldLines }) => `-L${oldStart},+${oldLines}`);
    if (ranges.length === 0) continue;
    const flags = [
      "--line-porcelain",
      "--first-parent",
      "-w",
      "--root",
      "--no-textconv",
      "--no-ignore-revs-file",
    ];
    const since = `--max-age=${Math.max(0, fix.time - MAX_AGE_SECONDS)}`;
    const output = await git(repository, [
      "blame",
      ...flags,
      since,
      ...ranges,
      `${fix.id}^`,
      "--",
      oldPath,
    ]);
    for (const [, id = "", fields = "", line = ""] of output.matchAll(/^(\w+) ([^]*?)\n\t(.*)/gm)) {
      const text = line.trim();
      if (text === "" || COMMENT.test(text)) continue;
      blamed.push({ commit: /^boundary$/m.test(fields) ? "" : id, text });
    }
  }
  return blamed;
}
