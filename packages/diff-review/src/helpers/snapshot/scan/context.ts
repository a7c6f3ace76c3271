// Generated copy of packages/helpers/src/snapshot/scan/context.ts. Edit that file and run `pnpm sync`.
import type { GrowingBuffer } from "../base/growing-buffer.ts";
import type { RawPath } from "../base/paths.ts";
import type { FolderTable } from "../cache/table.ts";
import type { BlobWriter } from "../objects/blobs.ts";
import type { PathRules } from "../rules/rules.ts";
import type { RuleSource } from "../rules/sources.ts";
import type { Store } from "../store/store.ts";
import type { UntrackedBudget } from "./budget.ts";

/** What one walk shares between folders. */
export interface WalkContext {
  store: Store;
  startTime: number;
  /** The offsets of the cached folders that have to be listed again. */
  changed: number[];
  /** Gains each folder that is walked, and then its subfolders. */
  table: GrowingBuffer;
  /** Our own folders, should they be inside the worktree. */
  excluded: Set<RawPath>;
  blobs: BlobWriter;
  budget: UntrackedBudget;
  /** What the budget left out before gets another chance. */
  hasMoreRoom: boolean;
  savesIgnored: boolean;
  /** Gains each tree that is written. */
  trees: string[];
  /** Those of the checkouts around the folder that is being walked. They have to be closed. */
  rules: PathRules[];
  /** The checkouts whose rules still hold. It gains those that are read afresh. */
  sources: Map<RawPath, RuleSource>;
}

export interface FolderVisit {
  path: RawPath;
  /** Those of the checkout that holds this folder. */
  rules: PathRules;
  cached?: FolderTable;
  /** The cache's answers on what is tracked and what is ignored still hold here. */
  trusted: boolean;
  /** The total of untracked bytes that this folder may reach. */
  ceiling: number;
}

export interface FolderListing {
  /** The rows of the folder and of all in it but its subfolders. */
  folder: FolderTable;
  subfolders: Omit<FolderVisit, "ceiling">[];
}
