import { applyHunks, type Hunk, readHunks, type Side } from "../helpers/diff/lines.ts";
import { measure } from "../helpers/diff/size.ts";
import { type PatchEntry, pathsOf } from "../helpers/git/patch.ts";
import { type RawPath, rawPath } from "../helpers/snapshot/base/paths.ts";
import { digest } from "../project.ts";

export interface FileEntry extends Omit<PatchEntry, "status"> {
  /**
   * Beside git's own: `unchanged` is listed for its comments, `skipped` could not be compared, and
   * a `folder` stands for many new files.
   */
  status: PatchEntry["status"] | "unchanged" | "skipped" | "folder";
  untracked?: boolean;
  /** What to say of an entry that git did not list. */
  remark?: string;
}

/** The viewer holds all the lines of a file that is on screen, inside the host's own process. */
export const MAX_SHOWN_LINES = 100_000;

const SKIPPED = {
  ignored: "now ignored by git, not compared",
  large: "too large to compare",
  long: "too many changed lines to show",
  budget: "beyond the size limit for untracked files, not compared",
  many: "not compared either",
  repository: "a repository of its own, not compared",
  special: "not a regular file",
  unreadable: "could not be read",
  changing: "rewritten while it was read, not compared",
  git: "git's own files, not compared",
};

/** One file of a diff. Its patch is parsed, and its text read, only when they are wanted. */
export class FileDiff {
  readonly entry: FileEntry;
  readonly path: string;
  readonly added: number;
  readonly removed: number;
  /** Both sides in full, once `load` has settled. */
  text?: Record<Side, string[]>;
  readonly #readOld: () => Promise<string[]>;
  #hunks?: Hunk[];
  #fingerprint?: string;
  #loading?: Promise<Record<Side, string[]>>;

  constructor(entry: FileEntry, readOld: () => Promise<string[]>) {
    this.entry = entry;
    this.path = entry.path;
    ({ added: this.added, removed: this.removed } = measure(entry.patch));
    this.#readOld = readOld;
  }

  get hunks(): Hunk[] {
    return (this.#hunks ??= readHunks(this.entry.patch));
  }

  /** The same for two readings of one change. It spares each frame comparing whole patches. */
  get fingerprint(): string {
    return (this.#fingerprint ??= digest(this.entry.patch));
  }

  /** The new side is rebuilt from the patch, so it is what was shown even if the file changed. */
  load(): Promise<Record<Side, string[]>> {
    this.#loading ??= this.#readOld().then((old) => {
      return (this.text = { old, new: applyHunks(old, this.hunks) });
    });
    return this.#loading;
  }
}

/** An entry that git did not list. */
export function listedFile(
  entry: Pick<FileEntry, "path" | "status" | "remark">,
  lines: string[] = [],
): FileDiff {
  const blank = { oldMode: "", newMode: "", oldId: "", newId: "", patch: "" };
  return new FileDiff({ ...blank, ...entry }, async () => lines);
}

export function skippedFile(path: string, reason: keyof typeof SKIPPED): FileDiff {
  return listedFile({ path, status: "skipped", remark: SKIPPED[reason] });
}

/** Its names as git and the disk know them, the old one first. */
export function rawPathsOf({ entry }: FileDiff): RawPath[] {
  return entry.rawPaths ?? pathsOf(entry).map(rawPath);
}
