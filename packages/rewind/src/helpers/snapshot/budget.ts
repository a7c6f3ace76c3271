// Generated copy of packages/helpers/src/snapshot/budget.ts. Edit that file and run `pnpm sync`.
import type { Limits } from "./limits.ts";
import type { Row } from "./table.ts";

/** Every stored file takes a disk block, so the budget also bounds the number of files. */
const MIN_COST = 4096;
/** A downloaded folder must not crowd out the new source file that is written after it. */
const SHARE_FOR_BULK = 0.9;

export function costOf(size: number): number {
  return Math.max(size, MIN_COST);
}

/** Decides from sizes alone, before anything is read, which untracked files are captured. */
export class Budget {
  readonly #limits: Limits;
  #spent: number;

  constructor(limits: Limits, spent: number) {
    this.#limits = limits;
    this.#spent = spent;
  }

  refund(row: Row | undefined): void {
    if (row?.kind === "untracked") this.#spent -= costOf(row.stamp.size);
  }

  admit(size: number, isBulk: boolean): "untracked" | "large" | "budget" {
    if (size > this.#limits.untrackedFileBytes) return "large";
    if (!this.hasRoom(size, isBulk)) return "budget";
    this.#spent += costOf(size);
    return "untracked";
  }

  hasRoom(size: number, isBulk: boolean): boolean {
    const share = isBulk ? SHARE_FOR_BULK : 1;
    return this.#spent + costOf(size) <= this.#limits.untrackedTotalBytes * share;
  }
}
