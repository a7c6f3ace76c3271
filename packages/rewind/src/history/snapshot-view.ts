import { MODES } from "../helpers/git/modes.ts";
import { type RawPath, withAncestors } from "../helpers/snapshot/base/paths.ts";
import {
  type Manifest,
  PERMISSIONS,
  readManifest,
  type Skipped,
  type Snapshot,
  usualPermissions,
} from "../helpers/snapshot/objects/manifest.ts";
import { compareTrees } from "../helpers/snapshot/objects/tree-diff.ts";
import { treeLookup } from "../helpers/snapshot/objects/tree-paths.ts";
import { EMPTY_TREE, gitMode, isFolder, type TreeEntry } from "../helpers/snapshot/objects/tree.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";

/** A file, link or folder. */
export interface PathState extends TreeEntry {
  permissions: number;
}

export interface UndoManifest extends Manifest {
  /** What the restore that followed put at each path: an id, or null where it deleted. */
  restored?: [RawPath, string | null][];
}

/** A folder's content is a matter for the paths below it. */
export function isSameState(one: PathState | undefined, other: PathState | undefined): boolean {
  if (one?.mode !== other?.mode) return false;
  if (!isFolder(one) && one?.id !== other?.id) return false;
  return one?.mode === MODES.link || one?.permissions === other?.permissions;
}

/** A snapshot that can be asked about single paths. */
export class SnapshotView {
  readonly snapshot: Snapshot;
  readonly tree: string;
  readonly manifest: UndoManifest;
  readonly restored: Map<RawPath, string | null>;
  readonly #store: Store;
  readonly #find: ReturnType<typeof treeLookup>;
  readonly #modes: Map<RawPath, number>;
  readonly #bareFolders: Set<RawPath>;
  readonly #skipped: Map<RawPath, Skipped>;

  constructor(store: Store, { tree, manifest }: Snapshot) {
    this.snapshot = { tree, manifest };
    this.tree = tree;
    this.manifest = readManifest(store, manifest);
    this.restored = new Map(this.manifest.restored);
    this.#store = store;
    this.#find = treeLookup(store, tree);
    this.#modes = new Map(this.manifest.modes);
    this.#bareFolders = new Set(this.manifest.bareFolders);
    this.#skipped = new Map(this.manifest.skipped.map((skipped) => [skipped.path, skipped]));
  }

  get(path: RawPath): PathState | undefined {
    const bare = this.#bareFolders.has(path) ? { mode: MODES.tree, id: EMPTY_TREE } : undefined;
    const entry = this.#find(path) ?? bare;
    if (!entry) return undefined;
    const usual = usualPermissions(this.manifest.umask, entry.mode !== MODES.file);
    return { ...entry, permissions: this.#modes.get(path) ?? usual };
  }

  /** The saved copy of an ignored file, which `get` does not give. */
  getIgnored(path: RawPath): PathState | undefined {
    const { id, mode = 0 } = this.#skipped.get(path) ?? {};
    return id === undefined
      ? undefined
      : { id, mode: gitMode(mode), permissions: mode & PERMISSIONS };
  }

  isIgnored(path: RawPath): boolean {
    return this.skipping(path)?.reason === "ignored";
  }

  /** The skipped path that is or holds this one. */
  skipping(path: RawPath): Skipped | undefined {
    const found = withAncestors(path).find((ancestor) => this.#skipped.has(ancestor));
    return found === undefined ? undefined : this.#skipped.get(found);
  }

  /** The paths at which the two differ. Of ignored files, only those that `other` has saved count. */
  differences(other: SnapshotView): RawPath[] {
    const paths = new Set<RawPath>();
    // With another umask, equal trees can stand for different permissions.
    const everything = this.manifest.umask !== other.manifest.umask;
    for (const { path } of compareTrees(this.#store, this.tree, other.tree, { everything })) {
      paths.add(path);
    }
    for (const [one, another] of [
      [this, other],
      [other, this],
    ] as const) {
      for (const [path, mode] of one.#modes) if (another.#modes.get(path) !== mode) paths.add(path);
      for (const path of one.#bareFolders) {
        if (everything || !another.#bareFolders.has(path)) paths.add(path);
      }
    }
    const ignored = other.manifest.skipped
      .map(({ path }) => path)
      .filter(
        (path) =>
          other.getIgnored(path) &&
          !isSameState(this.getIgnored(path) ?? this.get(path), other.getIgnored(path)),
      );
    return [...paths]
      .filter((path) => !isSameState(this.get(path), other.get(path)))
      .concat(ignored);
  }
}
