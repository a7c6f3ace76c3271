// Generated copy of packages/helpers/src/snapshot/visit.ts. Edit that file and run `pnpm sync`.
import type { BlobWriter } from "./blobs.ts";
import type { Budget } from "./budget.ts";
import type { GrowingBytes } from "./bytes.ts";
import type { RawPath } from "./paths.ts";
import type { RuleSource } from "./rule-sources.ts";
import type { Rules } from "./rules.ts";
import type { Store } from "./store.ts";
import type { Folder } from "./table.ts";

/** What one walk shares between folders. */
export interface Walk {
  store: Store;
  startTime: number;
  batchesSeen: number;
  /** The offsets of the cached folders that have to be listed again. */
  changed: number[];
  /** Gains each folder that is walked, and then its subfolders. */
  table: GrowingBytes;
  /** Our own folders, should they be inside the worktree. */
  excluded: Set<RawPath>;
  blobs: BlobWriter;
  budget: Budget;
  /** What the budget left out before gets another chance. */
  hasMoreRoom: boolean;
  /** Gains all that are opened, to be closed at the end. */
  rules: Rules[];
  /** Gains the checkouts whose rules are read afresh. */
  sources: Map<RawPath, RuleSource>;
}

export interface Visit {
  path: RawPath;
  /** Those of the checkout that holds this folder. */
  rules: Rules;
  cached?: Folder;
  /** The cache's verdicts on what is tracked and what is ignored still hold here. */
  trusted: boolean;
  /** The total of untracked bytes that this folder may reach. */
  ceiling: number;
}
