import { readdirSync, type Stats } from "node:fs";
import { MODES } from "../helpers/git/modes.ts";
import { childPath, diskPath, parentOf, type RawPath } from "../helpers/snapshot/base/paths.ts";
import {
  isForbidden,
  isGone,
  signatureOf,
  type StatSignature,
  tryLstat,
} from "../helpers/snapshot/base/stat.ts";
import type { BlobWriter } from "../helpers/snapshot/objects/blobs.ts";
import { PERMISSIONS } from "../helpers/snapshot/objects/manifest.ts";
import { EMPTY_TREE, gitMode } from "../helpers/snapshot/objects/tree.ts";
import { costOf } from "../helpers/snapshot/scan/budget.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import type { PathState, SnapshotView } from "../history/snapshot-view.ts";

/** What is at a path now. Its bytes are in the store. */
export interface SavedPath extends PathState {
  signature: StatSignature;
}

export type Obstacle = "repository" | "special" | "unreadable" | "changing" | "large";

/** The worktree as it really is, ignored files included. No link is ever followed. */
export class WorkingTree {
  readonly #store: Store;
  readonly #now: SnapshotView;
  readonly #blobs: BlobWriter;
  readonly #seen = new Map<RawPath, Stats | undefined>();

  constructor(store: Store, now: SnapshotView, blobs: BlobWriter) {
    this.#store = store;
    this.#now = now;
    this.#blobs = blobs;
  }

  lstat(path: RawPath): Stats | undefined {
    if (!this.#seen.has(path)) {
      const parent = parentOf(path);
      // Where letter case is ignored, the disk would answer for another spelling of the name.
      const isListed = this.#now.get(path) ?? this.#now.skipping(path);
      const mayExist = isListed && (parent === "" || this.lstat(parent)?.isDirectory());
      this.#seen.set(path, mayExist ? tryLstat(diskPath(this.#store.worktree, path)) : undefined);
    }
    return this.#seen.get(path);
  }

  /** Reads the path again, whatever the stat cache says, and stores it whatever the caps say. */
  async save(path: RawPath): Promise<SavedPath | Obstacle | undefined> {
    const stats = this.lstat(path);
    if (!stats) return undefined;
    const common = {
      permissions: stats.mode & PERMISSIONS,
      signature: signatureOf(stats, Infinity),
    };
    if (stats.isDirectory()) return { ...common, mode: MODES.tree, id: EMPTY_TREE };
    if (!stats.isFile() && !stats.isSymbolicLink()) return "special";

    const blob = await this.#blobs.write(diskPath(this.#store.worktree, path), stats);
    if (blob === "gone") return undefined;
    return typeof blob === "string" ? blob : { ...common, mode: gitMode(stats.mode), id: blob.id };
  }

  isStored(id: string): boolean {
    return this.#blobs.has(id);
  }

  children(folder: RawPath): RawPath[] {
    try {
      const names = readdirSync(diskPath(this.#store.worktree, folder), "latin1");
      return names.map((name) => childPath(folder, name));
    } catch (error) {
      if (isGone(error)) return [];
      throw error;
    }
  }

  /** All that is below a folder, or the reason why it cannot be saved. */
  descendants(folder: RawPath): RawPath[] | Obstacle {
    const paths = [folder];
    let bytes = 0;
    try {
      for (const path of paths) {
        if (path.endsWith("/.git")) return "repository";
        const stats = this.lstat(path);
        bytes += costOf(stats?.size ?? 0);
        if (bytes > this.#store.limits.untrackedTotalBytes) return "large";
        if (stats?.isDirectory()) for (const child of this.children(path)) paths.push(child);
      }
    } catch (error) {
      if (isForbidden(error)) return "unreadable";
      throw error;
    }
    return paths.slice(1);
  }
}
