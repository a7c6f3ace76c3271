import {
  mapText,
  type PathKey,
  type RawPath,
  withAncestors,
} from "../helpers/snapshot/base/paths.ts";
import type { LeftOutChange } from "../helpers/snapshot/left-out.ts";
import type { SkipReason } from "../helpers/snapshot/objects/manifest.ts";
import { EMPTY_TREE, subtreeOf } from "../helpers/snapshot/objects/tree.ts";
import type { Checkpoint } from "../helpers/snapshot/store/log.ts";
import { SnapshotView } from "../history/snapshot-view.ts";

/** What the user chose. A folder in `only` or `except` stands for all that it holds. */
export interface PathSelection {
  /** Absent means everything. */
  only?: RawPath[];
  except: RawPath[];
  /** Named or ticked one by one, which lets an ignored file or a repository of its own change. */
  named?: RawPath[];
}

/** A path that differs from the checkpoint, or may, and stays as it is. */
export interface KeptPath {
  path: RawPath;
  reason:
    | SkipReason
    | "asked"
    | "options"
    | "gate"
    | "later"
    | "occupied"
    | "worktree"
    | "unapproved";
  /** For a path that checkpoints leave out. */
  change?: LeftOutChange["change"];
  isFolder?: boolean;
}

export interface RestoreRequest {
  target: Checkpoint;
  selection: PathSelection;
  /** The session that the user is in, if any. */
  session?: string;
  /** What the options and other plugins protect. */
  protectedPaths: KeptPath[];
  /** The undo point of an interrupted restore that this one finishes. It stays the way back. */
  firstUndoPoint?: Checkpoint;
}

/** Says which paths a restore may change. It compares them as the file system does. */
export class RestoreScope {
  readonly #now: SnapshotView;
  readonly #key: PathKey;
  readonly #only: Set<RawPath> | undefined;
  readonly #named: Set<RawPath>;
  /** The named paths, and the folders above them. */
  readonly #aroundNamed: Set<RawPath>;
  readonly #protected = new Map<RawPath, KeptPath>();

  constructor(
    { selection, protectedPaths }: RestoreRequest,
    now: SnapshotView,
    target: SnapshotView,
    key: PathKey,
  ) {
    this.#now = now;
    this.#key = key;
    this.#only = selection.only && new Set(selection.only.map(key));
    this.#named = new Set(selection.named?.map(key));
    this.#aroundNamed = new Set([...this.#named].flatMap(withAncestors));

    const unlessNamed = [
      ...separateRepositories(now, target),
      ...protectedPaths.filter(({ reason }) => reason === "options"),
    ];
    const always = protectedPaths.filter(({ reason }) => reason !== "options");
    const declined = selection.except.map((path): KeptPath => ({ path, reason: "asked" }));
    for (const kept of [
      ...unlessNamed.filter(({ path }) => !this.holdsNamed(path)),
      ...declined,
      ...always,
    ]) {
      this.#protected.set(this.#protectionKey(kept.path), kept);
    }
  }

  isChosen(path: RawPath): boolean {
    return !this.#only || withAncestors(this.#key(path)).some((key) => this.#only?.has(key));
  }

  isNamed(path: RawPath): boolean {
    return this.#named.has(this.#key(path));
  }

  holdsNamed(path: RawPath): boolean {
    return this.#aroundNamed.has(this.#key(path));
  }

  /** What forbids a change to this path. */
  protection(path: RawPath): KeptPath | undefined {
    for (const key of withAncestors(this.#protectionKey(path))) {
      if (this.#protected.has(key)) return this.#protected.get(key);
    }
    const skipped = this.#now.skipping(path);
    const isOutOfReach =
      skipped && ["repository", "unreadable", "changing"].includes(skipped.reason);
    return isOutOfReach ? { path: skipped.path, reason: skipped.reason } : undefined;
  }

  /** An accent has two spellings that look alike, so either protects both on any disk. */
  #protectionKey(path: RawPath): RawPath {
    return this.#key(mapText(path, (text) => text.normalize()));
  }
}

/**
 * Emptying a repository that was cloned since would leave a `.git` without its files. Another
 * worktree has checkpoints of its own, and often another agent at work.
 */
function separateRepositories(now: SnapshotView, target: SnapshotView): KeptPath[] {
  const later = now.manifest.submodules.filter((path) => {
    const hadFiles = subtreeOf(target.get(path)) !== EMPTY_TREE;
    return !hadFiles && !target.manifest.submodules.includes(path) && !wasRestored(target, path);
  });
  const heads = [...(now.manifest.heads ?? []), ...(target.manifest.heads ?? [])];
  const worktrees = heads.filter(
    ({ path, isWorktree }) => isWorktree && !wasRestored(target, path),
  );
  return [
    ...later.map((path): KeptPath => ({ path, reason: target.skipping(path)?.reason ?? "later" })),
    ...worktrees.map(({ path }): KeptPath => ({ path, reason: "worktree" })),
  ];
}

/** An undo may go wherever its restore went. */
function wasRestored(undoPoint: SnapshotView, folder: RawPath): boolean {
  return [...undoPoint.restored.keys()].some((path) => path.startsWith(`${folder}/`));
}
