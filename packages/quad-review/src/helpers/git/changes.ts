// Generated copy of packages/helpers/src/git/changes.ts. Edit that file and run `pnpm sync`.
import { UserError } from "@pugi/host/errors";
import pMap from "p-map";
import { isReallyBinary } from "./binary.ts";
import { type Comparison, type DiffCommand, withComparison } from "./comparison.ts";
import { type Hunk, isBinaryPatch, parseHunks, parseRawPatch, type PatchEntry } from "./patch.ts";
import type { Repository } from "./repository.ts";
import { gitBytes } from "./run.ts";

export interface FileChange extends Omit<PatchEntry, "patch"> {
  untracked: boolean;
  binary: boolean;
  hunks: Hunk[];
}

export interface Changes {
  files: FileChange[];
  nestedRepositories: string[];
}

export interface ReadOptions {
  /** Unchanged lines around each hunk. */
  context?: number;
  leaveOutUntracked?: (path: string) => boolean;
}

const PARALLEL_SAMPLES = 8;

/** Every file that differs between two states, whole, whatever the user's git settings are. */
export function readChanges(
  repository: Repository,
  comparison: Comparison,
  { context = 3, leaveOutUntracked }: ReadOptions = {},
): Promise<Changes> {
  async function read(command: DiffCommand): Promise<Changes> {
    async function diff(flags: string[], paths?: string[]): Promise<PatchEntry[]> {
      const args = command.args(["--raw", "-z", "--patch", `-U${context}`, ...flags], paths);
      return parseRawPatch(await gitBytes(repository, args, command.options));
    }

    const entries = await diff([]);
    refuseConflicts(entries);
    const hidden = await hiddenText(repository, entries);
    const revealed = hidden.length === 0 ? [] : await diff(["--text"], hidden.flatMap(pathsOf));
    const revealedByPath = new Map(revealed.map((entry) => [entry.path, entry]));

    const files = entries
      .filter((entry) => entry.patch !== "")
      .map((entry) => revealedByPath.get(entry.path) ?? entry)
      .map(({ patch, ...entry }) => ({
        ...entry,
        untracked: command.untracked.has(entry.path),
        binary: isBinaryPatch(patch),
        hunks: parseHunks(patch),
      }));
    return { files, nestedRepositories: command.nestedRepositories };
  }
  return withComparison(repository, comparison, read, leaveOutUntracked);
}

/** The names that a file has on either side. */
export function pathsOf({ path, oldPath }: Pick<FileChange, "path" | "oldPath">): string[] {
  return oldPath === undefined ? [path] : [oldPath, path];
}

async function hiddenText(repository: Repository, entries: PatchEntry[]): Promise<PatchEntry[]> {
  const suspects = entries.filter((entry) => isBinaryPatch(entry.patch));
  const isBinary = await pMap(suspects, (entry) => isReallyBinary(repository, entry), {
    concurrency: PARALLEL_SAMPLES,
  });
  return suspects.filter((_, index) => !isBinary[index]);
}

function refuseConflicts(entries: PatchEntry[]): void {
  const conflict = entries.find((entry) => entry.status === "unmerged");
  if (conflict) {
    throw new UserError(`${conflict.path} has a merge conflict.`, "Resolve and stage it first.");
  }
}
