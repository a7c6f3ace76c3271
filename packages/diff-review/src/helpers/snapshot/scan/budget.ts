// Generated copy of packages/helpers/src/snapshot/scan/budget.ts. Edit that file and run `pnpm sync`.
import type { Stats } from "node:fs";
import type { Limits } from "../base/limits.ts";
import type { CacheRow } from "../cache/table.ts";

/** Every stored file takes a disk block, so the budget also bounds the number of files. */
const MIN_COST = 4096;
const SHARE_OF_ROOM = 0.9;
const SHARE_FOR_FOLDERS = 0.98;

export function costOf(size: number): number {
  return Math.max(size, MIN_COST);
}

/** Decides from sizes alone, before anything is read, which untracked files are captured. */
export class UntrackedBudget {
  readonly #limits: Limits;
  #spent: number;

  constructor(limits: Limits, spent: number) {
    this.#limits = limits;
    this.#spent = spent;
  }

  /**
   * How far a folder may run up the total. It is always short of its parent's ceiling, so a huge
   * download crowds out neither the folders that follow it nor tomorrow's source files.
   */
  ceilingBelow(parentCeiling: number): number {
    const ceiling = Math.min(parentCeiling, this.#limits.untrackedTotalBytes * SHARE_FOR_FOLDERS);
    return this.#spent + (ceiling - this.#spent) * SHARE_OF_ROOM;
  }

  hasRoom(size: number, ceiling: number): boolean {
    return this.#spent + costOf(size) <= Math.min(ceiling, this.#limits.untrackedTotalBytes);
  }

  admit(size: number, ceiling: number): "untracked" | "large" | "budget" {
    if (size > this.#limits.untrackedFileBytes) return "large";
    if (!this.hasRoom(size, ceiling)) return "budget";
    this.#spent += costOf(size);
    return "untracked";
  }

  refund(row: CacheRow | undefined): void {
    if (row?.kind === "untracked") this.#spent -= costOf(row.signature.size);
  }
}

/** Decides which of one folder's ignored entries are saved. */
export class IgnoredBudget {
  readonly #limits: Limits;
  #spent = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  admit(stats: Stats): boolean {
    const { ignoredFileBytes, ignoredFolderBytes } = this.#limits;
    const isSmallFile =
      (stats.isFile() || stats.isSymbolicLink()) && stats.size <= ignoredFileBytes;
    if (!isSmallFile || this.#spent + costOf(stats.size) > ignoredFolderBytes) return false;
    this.#spent += costOf(stats.size);
    return true;
  }
}
