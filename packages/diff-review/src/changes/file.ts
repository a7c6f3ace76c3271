import { applyHunks, type Hunk, type Line, readHunks, type Side } from "../helpers/diff/lines.ts";
import { measure } from "../helpers/diff/size.ts";
import { type PatchEntry, pathsOf } from "../helpers/git/patch.ts";
import type { Repository } from "../helpers/git/repository.ts";
import type { GitContext } from "../helpers/git/run.ts";
import { type RawPath, rawPath } from "../helpers/snapshot/base/paths.ts";
import { digest } from "../project.ts";
import { readBlob, revertLines } from "./contents.ts";

export interface FileEntry extends Omit<PatchEntry, "status"> {
  /**
   * Beside git's own: `unchanged` is listed for its comments or for the plan, `skipped` could not
   * be compared, and `left out` is in no checkpoint. Three are read only on request: a `folder` of
   * many new files, what is `incoming` from a pull or a checkout, and a file that is `withheld`
   * because it was ignored until now.
   */
  status:
    | PatchEntry["status"]
    | "unchanged"
    | "skipped"
    | "left out"
    | "withheld"
    | "folder"
    | "incoming";
  untracked?: boolean;
  /** What to say of an entry that git did not list. */
  remark?: string;
  /** For an entry that is too large to show, the files and new folders that marking it covers. */
  standsFor?: RawPath[];
  /** Set where git's own patch is unreadable, and `patch` is that of the decoded text. */
  encoded?: { patch: string; labels: string[] };
}

/** What the user has seen of a file: some of its hunks, or without those the whole change. */
export interface ViewedChange {
  file: FileDiff;
  hunks?: Hunk[];
}

/** The viewer holds all the lines of a file that is on screen, inside the host's own process. */
export const MAX_SHOWN_LINES = 100_000;

/** One file of a diff. Its patch is parsed, and its text read, only when they are wanted. */
export class FileDiff {
  readonly entry: FileEntry;
  /** Where its blobs are. An entry that git did not list has none. */
  readonly repository?: Repository;
  readonly path: string;
  readonly added: number;
  readonly removed: number;
  readonly hunkCount: number;
  /** Both sides in full, once `load` has settled. */
  text?: Record<Side, string[]>;
  readonly #readOld: () => Promise<string[]>;
  #hunks?: Hunk[];
  #fingerprint?: string;
  #loading?: Promise<Record<Side, string[]>>;

  constructor(entry: FileEntry, readOld: () => Promise<string[]>, repository?: Repository) {
    this.entry = entry;
    this.repository = repository;
    this.path = entry.path;
    ({ added: this.added, removed: this.removed, hunks: this.hunkCount } = measure(entry.patch));
    this.#readOld = readOld;
  }

  withEntry(entry: FileEntry): FileDiff {
    return new FileDiff(entry, this.#readOld, this.repository);
  }

  get hunks(): Hunk[] {
    return (this.#hunks ??= readHunks(this.entry.patch));
  }

  get lines(): Line[] {
    return this.hunks.flatMap((hunk) => hunk.lines);
  }

  /** The same for two readings of one change. It spares each frame comparing whole patches. */
  get fingerprint(): string {
    return (this.#fingerprint ??= digest(
      [this.entry.remark, this.entry.newId, this.entry.patch].join(),
    ));
  }

  /** The patch names the content that git compared, which a working file has no other id for. */
  get newId(): string {
    const named = [...this.entry.patch.matchAll(/\nindex \w+\.\.(\w+)/g)].at(-1);
    return named?.[1] ?? this.entry.oldId;
  }

  /** The new side is rebuilt from the patch, so it is what was shown even if the file changed. */
  load(): Promise<Record<Side, string[]>> {
    this.#loading ??= this.#readOld().then((old) => {
      return (this.text = { old, new: applyHunks(old, this.hunks) });
    });
    return this.#loading;
  }
}

/** It is a change that can be marked, and not just a name that is listed. */
export function isReviewable({ entry }: FileDiff): boolean {
  return entry.patch !== "" || entry.standsFor !== undefined;
}

export function isReadOnRequest({ entry: { status } }: FileDiff): boolean {
  return status === "folder" || status === "incoming" || status === "withheld";
}

/** The path of the entry that holds the comments on the whole review. */
export const WHOLE_REVIEW = "";

/** An entry that git did not list. */
export function listedFile(
  entry: Pick<FileEntry, "path" | "status" | "remark" | "standsFor"> & { newId?: string },
  lines: string[] = [],
): FileDiff {
  const blank = { oldMode: "", newMode: "", oldId: "", newId: "", patch: "" };
  return new FileDiff({ ...blank, ...entry }, async () => lines);
}

export function skippedFile(path: string, remark: string): FileDiff {
  return listedFile({ path, status: "skipped", remark });
}

export function withheldFile(path: string): FileDiff {
  return listedFile({ path, status: "withheld", remark: "no longer ignored, not shown" });
}

/** The bytes that the old side has once only the viewed hunks are applied to it. */
export async function partlyApplied(
  context: GitContext,
  file: FileDiff,
  hunks: Hunk[],
): Promise<Buffer> {
  const applied = new Set(hunks.flatMap(({ lines }) => lines));
  const sides = {
    old: await readBlob(context, file.entry.oldId),
    new: await readBlob(context, file.newId),
  };
  return revertLines(sides, file.hunks, (line) => !applied.has(line));
}

/** Its names as git and the disk know them, the old one first. */
export function rawPathsOf({ entry }: FileDiff): RawPath[] {
  return entry.rawPaths ?? pathsOf(entry).map(rawPath);
}
