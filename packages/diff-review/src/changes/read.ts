import { UserError } from "@pugi/host/errors";
import { splitLines } from "../helpers/diff/lines.ts";
import { type Comparison, type DiffCommand, withComparison } from "../helpers/git/comparison.ts";
import { isBinaryPatch, parseRawPatch, type PatchEntry } from "../helpers/git/patch.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { git, gitBytes, gitStream } from "../helpers/git/run.ts";
import { MEBIBYTE } from "../helpers/snapshot/limits.ts";
import { FileDiff, MODES, skippedFile } from "./file.ts";
import type { Screening } from "./source.ts";
import { type Screened, screenUntracked } from "./untracked.ts";

export const CONTEXT_LINES = 3;
const PATCH_FLAGS = ["--raw", "-z", "--patch", "--full-index", `-U${CONTEXT_LINES}`];
const END_OF_LIST = "\0\0";
const NEXT_FILE = "\ndiff --git ";
const MAX_PATCH_MB = 128;
/** The viewer holds all the lines of the file that is on screen, inside the host's own process. */
const MAX_CHANGED_LINES = 100_000;

/** Every file that differs. For a screen, less those that are too many or too large to read. */
export function readDiff(
  repository: Repository,
  comparison: Comparison,
  screening?: Screening,
): Promise<FileDiff[]> {
  let screened: Screened | undefined;

  function chooseUntracked(paths: string[]): string[] {
    screened = screening && screenUntracked(repository.root, paths, screening.opened);
    return paths.filter((path) => !screened?.unread.has(path));
  }

  async function read(command: DiffCommand): Promise<FileDiff[]> {
    const { options, untracked, nestedRepositories } = command;
    const args = (flags: string[] = [], pathspecs?: string[]): string[] =>
      command.args([...PATCH_FLAGS, ...flags], pathspecs);
    const toFile = (entry: PatchEntry): FileDiff => {
      const isUntracked = entry.status === "added" && untracked.has(entry.path);
      const file = new FileDiff({ ...entry, untracked: isUntracked }, () =>
        readOld(repository, entry),
      );
      const isTooLong = screening && file.added + file.removed > MAX_CHANGED_LINES;
      return isTooLong ? skippedFile(file.path, "long") : file;
    };
    // The base may hold a file that was left unread, which git then takes for deleted.
    const toFiles = (entries: PatchEntry[]): FileDiff[] =>
      entries.filter((entry) => differs(entry) && !screened?.unread.has(entry.path)).map(toFile);

    const onFirst = screening?.onFirst;
    const output = gitStream(repository, args(), options);
    let entries = await readEntries(output, onFirst && ((first) => onFirst(toFiles(first))));
    if (entries.some((entry) => isBinaryPatch(entry.patch))) {
      const { revealText } = await import("../helpers/git/binary.ts");
      entries = await revealText(repository, entries, async (flags, pathspecs) =>
        parseRawPatch(await gitBytes(repository, args(flags, pathspecs), options)),
      );
    }
    const nested = nestedRepositories.map((path) => skippedFile(path, "repository"));
    return [...toFiles(entries), ...nested, ...(screened?.standIns ?? [])];
  }
  return withComparison(repository, comparison, read, chooseUntracked);
}

/** `onFirst` gets the whole list as soon as one file's patch is complete. */
async function readEntries(
  output: AsyncIterable<Buffer>,
  onFirst?: (entries: PatchEntry[]) => void,
): Promise<PatchEntry[]> {
  const chunks: Buffer[] = [];
  let size = 0;
  let isFirstDue = onFirst !== undefined;
  for await (const chunk of output) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_PATCH_MB * MEBIBYTE) {
      throw new UserError(
        `This diff is larger than ${MAX_PATCH_MB} MB.`,
        "Choose a smaller scope, or add generated files to .gitignore.",
      );
    }
    if (!isFirstDue || !chunk.includes(NEXT_FILE)) continue;
    const soFar = Buffer.concat(chunks);
    const whole = soFar.subarray(0, soFar.lastIndexOf(NEXT_FILE) + 1);
    isFirstDue = !whole.includes(END_OF_LIST);
    if (!isFirstDue) onFirst?.(parseRawPatch(whole));
  }
  return parseRawPatch(Buffer.concat(chunks.splice(0)));
}

/** Git also lists a file of which only the time stamp has changed. */
function differs({ patch, status }: PatchEntry): boolean {
  return patch !== "" || status === "unmerged";
}

async function readOld(repository: Repository, entry: PatchEntry): Promise<string[]> {
  const { oldId, oldMode, patch } = entry;
  if (oldMode === MODES.absent || oldMode === MODES.submodule || isBinaryPatch(patch)) return [];
  return splitLines(await git(repository, ["cat-file", "blob", oldId]));
}
