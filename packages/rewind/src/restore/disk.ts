import { readdirSync, type Stats } from "node:fs";
import { MODES } from "../helpers/git/modes.ts";
import type { BlobWriter } from "../helpers/snapshot/blobs.ts";
import { costOf } from "../helpers/snapshot/budget.ts";
import { PERMISSIONS } from "../helpers/snapshot/manifest.ts";
import { childPath, diskPath, parentOf, type RawPath } from "../helpers/snapshot/paths.ts";
import { isForbidden, look, type Stamp, stampOf } from "../helpers/snapshot/stamp.ts";
import type { Store } from "../helpers/snapshot/store.ts";
import { EMPTY_TREE, gitMode } from "../helpers/snapshot/tree-format.ts";
import type { Item, State } from "./state.ts";

/** What is at a path now. Its bytes are in the store. */
export interface Held extends Item {
  stamp: Stamp;
}

export type Obstacle = "repository" | "special" | "unreadable" | "large";

/** The worktree as it really is, ignored files included. No link is ever followed. */
export class Disk {
  readonly #store: Store;
  readonly #now: State;
  readonly #blobs: BlobWriter;
  readonly #seen = new Map<RawPath, Stats | undefined>();

  constructor(store: Store, now: State, blobs: BlobWriter) {
    this.#store = store;
    this.#now = now;
    this.#blobs = blobs;
  }

  look(path: RawPath): Stats | undefined {
    if (!this.#seen.has(path)) {
      const parent = parentOf(path);
      // Where letter case is ignored, the disk would answer for another spelling of the name.
      const isListed = this.#now.get(path) ?? this.#now.skipping(path);
      const mayExist = isListed && (parent === "" || this.look(parent)?.isDirectory());
      this.#seen.set(path, mayExist ? look(diskPath(this.#store.worktree, path)) : undefined);
    }
    return this.#seen.get(path);
  }

  /** Reads the path again, whatever the stat cache says, and stores it whatever the caps say. */
  async hold(path: RawPath): Promise<Held | Obstacle | undefined> {
    const stats = this.look(path);
    if (!stats) return undefined;
    const common = { permissions: stats.mode & PERMISSIONS, stamp: stampOf(stats, Infinity) };
    if (stats.isDirectory()) return { ...common, mode: MODES.tree, id: EMPTY_TREE };
    if (!stats.isFile() && !stats.isSymbolicLink()) return "special";

    const blob = await this.#blobs.write(diskPath(this.#store.worktree, path), stats);
    if (blob === "gone") return undefined;
    return blob === "unreadable" ? blob : { ...common, mode: gitMode(stats.mode), id: blob.id };
  }

  children(folder: RawPath): RawPath[] {
    const names = readdirSync(diskPath(this.#store.worktree, folder), "latin1");
    return names.map((name) => childPath(folder, name));
  }

  /** All that is below a folder, or the reason why it cannot be saved. */
  descendants(folder: RawPath): RawPath[] | Obstacle {
    const paths = [folder];
    let bytes = 0;
    try {
      for (const path of paths) {
        if (path.endsWith("/.git")) return "repository";
        const stats = this.look(path);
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
