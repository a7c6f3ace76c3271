// Generated copy of packages/helpers/src/git/changes.ts. Edit that file and run `pnpm sync`.
import { UserError } from "@pugi/toolkit/errors";
import { FILES_PER_DIFF, pathspecsOf, revealText } from "./binary.ts";
import { type Comparison, type DiffCommand, withComparison } from "./comparison.ts";
import {
  type PatchHunk,
  isBinaryPatch,
  parseHunks,
  parseRawPatch,
  type PatchEntry,
} from "./patch.ts";
import type { Repository } from "./repository.ts";
import { gitBytes } from "./run.ts";

export { pathsOf } from "./patch.ts";

export interface FilePatch extends PatchEntry {
  untracked: boolean;
  binary: boolean;
}

export interface FileChange extends Omit<FilePatch, "patch"> {
  hunks: PatchHunk[];
}

export interface Changes<File = FileChange> {
  files: File[];
  nestedRepositories: string[];
}

export interface ReadOptions {
  /** Unchanged lines around each hunk. */
  context?: number;
  leaveOutUntracked?: (path: string) => boolean;
  /** Is shown the files that may differ before git reads any, and names those not to read. */
  leaveOut?: (entries: PatchEntry[]) => Promise<string[]>;
}

/** Every file that differs between two states, whole, whatever the user's git settings are. */
export async function readChanges(
  repository: Repository,
  comparison: Comparison,
  options?: ReadOptions,
): Promise<Changes> {
  const { files, nestedRepositories } = await readPatches(repository, comparison, options);
  const parsed = files.map(({ patch, ...file }) => ({ ...file, hunks: parseHunks(patch) }));
  return { files: parsed, nestedRepositories };
}

/** The same with each file's patch as text, for a caller that parses only what it shows. */
export function readPatches(
  repository: Repository,
  comparison: Comparison,
  { context = 3, leaveOutUntracked, leaveOut }: ReadOptions = {},
): Promise<Changes<FilePatch>> {
  async function read(command: DiffCommand): Promise<Changes<FilePatch>> {
    async function diff(flags: string[], pathspecs?: string[]): Promise<PatchEntry[]> {
      const args = command.args(["--raw", "-z", "--patch", `-U${context}`, ...flags], pathspecs);
      return parseRawPatch(await gitBytes(repository, args, command.options));
    }

    const entries = await diff([], leaveOut && (await choosePaths(repository, command, leaveOut)));
    refuseConflicts(entries);

    const files = (await revealText(repository, entries, diff))
      .filter((entry) => entry.patch !== "")
      .map((entry) => ({
        ...entry,
        untracked: command.untracked.has(entry.path),
        binary: isBinaryPatch(entry.patch),
      }));
    return { files, nestedRepositories: command.nestedRepositories };
  }
  return withComparison(repository, comparison, read, (paths) =>
    paths.filter((path) => !leaveOutUntracked?.(path)),
  );
}

async function choosePaths(
  repository: Repository,
  command: DiffCommand,
  leaveOut: NonNullable<ReadOptions["leaveOut"]>,
): Promise<string[]> {
  const args = command.args(["--raw", "-z", "--no-renames"]);
  const listed = parseRawPatch(await gitBytes(repository, args, command.options));
  const exclusions = (await leaveOut(listed)).map((path) => `:(exclude,literal)${path}`);
  // Naming the files spares git a second look at all the others.
  return listed.length > FILES_PER_DIFF
    ? exclusions
    : [...listed.flatMap(pathspecsOf), ...exclusions];
}

function refuseConflicts(entries: PatchEntry[]): void {
  const conflict = entries.find((entry) => entry.status === "unmerged");
  if (conflict) {
    throw new UserError(`${conflict.path} has a merge conflict.`, "Resolve and stage it first.");
  }
}
