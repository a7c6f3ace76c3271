import { UserError } from "@pugi/host/errors";
import { count } from "@pugi/host/text/count";
import { type Comparison, type DiffCommand, withComparison } from "../helpers/git/comparison.ts";
import { isBinaryPatch, parseRawPatch, type PatchEntry } from "../helpers/git/patch.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { git, gitBytes, gitStream } from "../helpers/git/run.ts";
import { findCrowds, MAX_NEW_FILES } from "./crowds.ts";
import { FileDiff, listedFile, MODES } from "./file.ts";
import { splitLines } from "../helpers/diff/lines.ts";
import type { ReadRequest } from "./source.ts";

export interface Reading extends ReadRequest {
  repository: Repository;
  comparison: Comparison;
  flags?: string[];
  /** For two trees, in which no file is untracked: the comparison without these added files. */
  without?: (paths: string[]) => Promise<Comparison>;
}

export const CONTEXT_LINES = 3;
const PATCH_FLAGS = ["--raw", "-z", "--patch", "--full-index", `-U${CONTEXT_LINES}`];
const END_OF_LIST = "\0\0";
const NEXT_FILE = "\ndiff --git ";
const MAX_PATCH_MB = 256;

/** Ends a first attempt before git has read the files. */
class TooManyNewFiles extends Error {
  readonly paths: string[];

  constructor(paths: string[]) {
    super();
    this.paths = paths;
  }
}

/** Every file that differs, with one entry in place of each crowd of new files. */
export async function readDiff(reading: Reading): Promise<FileDiff[]> {
  const { opened } = reading;
  try {
    return await attempt(reading, opened ? MAX_NEW_FILES : Infinity, new Set());
  } catch (error) {
    if (!(error instanceof TooManyNewFiles) || !opened) throw error;
    const crowds = findCrowds(error.paths, opened);
    const unread = [...crowds.values()].flat();
    const comparison = (await reading.without?.(unread)) ?? reading.comparison;
    const files = await attempt({ ...reading, comparison }, Infinity, new Set(unread));
    const folders = [...crowds].map(([path, { length }]) =>
      listedFile({ path, status: "folder", remark: count(length, "new file") }),
    );
    return [...files, ...folders];
  }
}

function attempt(reading: Reading, maxNew: number, unread: Set<string>): Promise<FileDiff[]> {
  const untracked: string[] = [];
  const leaveOut = (path: string): boolean => unread.has(path) || untracked.push(path) > maxNew;

  async function read(command: DiffCommand): Promise<FileDiff[]> {
    if (untracked.length > maxNew) throw new TooManyNewFiles(untracked);
    const { repository, flags = [] } = reading;
    const { options } = command;
    const args = (more: string[], paths?: string[]): string[] =>
      command.args([...PATCH_FLAGS, ...flags, ...more], paths);

    let entries = await readEntries(gitStream(repository, args([]), options), (first) => {
      const added = first.filter((entry) => entry.status === "added").map((entry) => entry.path);
      if (reading.without && added.length > maxNew) throw new TooManyNewFiles(added);
      reading.onFirst?.(toFiles(reading, command, first));
    });
    if (entries.some((entry) => isBinaryPatch(entry.patch))) {
      const { revealText } = await import("../helpers/git/binary.ts");
      entries = await revealText(repository, entries, async (more, paths) =>
        parseRawPatch(await gitBytes(repository, args(more, paths), options)),
      );
    }
    const nested = command.nestedRepositories.map((path) =>
      listedFile({ path, status: "skipped", remark: "a repository of its own, not compared" }),
    );
    return [...toFiles(reading, command, entries), ...nested];
  }
  return withComparison(reading.repository, reading.comparison, read, leaveOut);
}

/** `onFirst` gets the whole list as soon as one file's patch is complete. */
async function readEntries(
  output: AsyncIterable<Buffer>,
  onFirst: (entries: PatchEntry[]) => void,
): Promise<PatchEntry[]> {
  const chunks: Buffer[] = [];
  let size = 0;
  let isFirstDue = true;
  for await (const chunk of output) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_PATCH_MB * 1024 * 1024) {
      throw new UserError(
        `This diff is larger than ${MAX_PATCH_MB} MB.`,
        "Choose a smaller scope, or add generated files to .gitignore.",
      );
    }
    if (!isFirstDue || !chunk.includes(NEXT_FILE)) continue;
    const soFar = Buffer.concat(chunks);
    const whole = soFar.subarray(0, soFar.lastIndexOf(NEXT_FILE) + 1);
    isFirstDue = !whole.includes(END_OF_LIST);
    if (!isFirstDue) onFirst(parseRawPatch(whole));
  }
  return parseRawPatch(Buffer.concat(chunks.splice(0)));
}

function toFiles({ repository }: Reading, command: DiffCommand, entries: PatchEntry[]): FileDiff[] {
  async function readOld({ oldId, oldMode, patch }: PatchEntry): Promise<string[]> {
    if (oldMode === MODES.absent || oldMode === MODES.submodule || isBinaryPatch(patch)) return [];
    return splitLines(await git(repository, ["cat-file", "blob", oldId]));
  }
  return entries
    .filter((entry) => entry.patch !== "" || entry.status === "unmerged")
    .map((entry) => {
      const untracked = entry.status === "added" && command.untracked.has(entry.path);
      return new FileDiff({ ...entry, untracked }, () => readOld(entry));
    });
}
