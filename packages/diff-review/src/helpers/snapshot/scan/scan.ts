// Generated copy of packages/helpers/src/snapshot/scan/scan.ts. Edit that file and run `pnpm sync`.
import { realpathSync } from "node:fs";
import { dirname, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { UserError } from "@pugi/toolkit/errors";
import { GrowingBuffer } from "../base/growing-buffer.ts";
import { type RawPath, rawPath } from "../base/paths.ts";
import { findChangedFolders } from "../cache/changed-folders.ts";
import { readCache, type StatCache, writeCache } from "../cache/file.ts";
import { FolderTable } from "../cache/table.ts";
import { BlobWriter } from "../objects/blobs.ts";
import { hasLoose } from "../objects/loose.ts";
import { type Snapshot, writeManifest } from "../objects/manifest.ts";
import { confirmSources, type RuleSource } from "../rules/sources.ts";
import { isRepositoryTop, type Store } from "../store/store.ts";
import { UntrackedBudget } from "./budget.ts";
import type { WalkContext } from "./context.ts";
import { checkoutRules } from "./list-folder.ts";
import { totalsOf } from "./totals.ts";
import { walkFolder } from "./walk.ts";

interface Pass extends Partial<Pick<WalkContext, "changed" | "hasMoreRoom">> {
  /** Without them every path is checked again, though unchanged files are still not read. */
  sources?: RuleSource[];
}

const SHARE_WORTH_A_RETRY = 0.01;

/** The engine's pipeline. It blocks its thread, and the caller holds the store's lock. */
export async function scan(store: Store): Promise<Snapshot> {
  const last = readWholeCache(store);
  const isSameSetup = last?.summary.settings === settingsOf(store);
  const sources = isSameSetup ? await confirmSources(store, last.summary.sources) : undefined;
  const changed = last && sources ? findChangedFolders(store, last.top) : [];
  if (last && changed.length === 0 && isDeepStrictEqual(sources, last.summary.sources)) {
    return snapshotOf(last);
  }

  let next = await refresh(store, last, { sources, changed, hasMoreRoom: !isSameSetup });
  // What was left out for want of room may fit, now that other files have gone.
  const freed = (last?.summary.untrackedBytes ?? 0) - next.summary.untrackedBytes;
  if (next.summary.isOverBudget && freed > store.limits.untrackedTotalBytes * SHARE_WORTH_A_RETRY) {
    next = await refresh(store, next, { hasMoreRoom: true });
  }
  writeCache(store, next);
  return snapshotOf(next);
}

function readWholeCache(store: Store): StatCache | undefined {
  const cache = readCache(store);
  return cache && Object.values(snapshotOf(cache)).every((id: string) => hasLoose(store, id))
    ? cache
    : undefined;
}

function snapshotOf({ top, summary }: StatCache): Snapshot {
  return { tree: top.id(0), manifest: summary.manifest };
}

async function refresh(
  store: Store,
  last: StatCache | undefined,
  { sources, ...pass }: Pass,
): Promise<StatCache> {
  const walk: WalkContext = {
    store,
    startTime: Date.now(),
    changed: [],
    hasMoreRoom: false,
    ...pass,
    table: new GrowingBuffer(),
    excluded: ownFolders(store),
    blobs: new BlobWriter(store),
    budget: new UntrackedBudget(store.limits, last?.summary.untrackedBytes ?? 0),
    rules: [],
    sources: new Map(sources?.map((source) => [source.top, source])),
  };
  try {
    const trusted = sources !== undefined;
    const rules = await checkoutRules(walk, "", trusted);
    const tree = await walkFolder(walk, {
      path: "",
      rules,
      cached: last?.top,
      trusted,
      ceiling: Infinity,
    });
    if (!tree) throw new UserError(`${store.worktree} is gone.`, "Go to a folder that exists.");
    return summarise(walk, new FolderTable(walk.table.bytes));
  } finally {
    walk.blobs.close();
    for (const rules of walk.rules) rules.close();
  }
}

function summarise({ store, sources }: WalkContext, top: FolderTable): StatCache {
  const { manifest, ...totals } = totalsOf(top);
  const summary = {
    ...totals,
    settings: settingsOf(store),
    sources: [...sources.values()],
    manifest: writeManifest(store, manifest),
    isOverBudget: manifest.skipped.some(({ reason }) => reason === "budget"),
  };
  return { summary, top };
}

function settingsOf({ worktree, limits }: Store): string {
  return [isRepositoryTop(worktree), limits.untrackedFileBytes, limits.untrackedTotalBytes].join();
}

/** `PUGI_HOME` and the folder of all stores, as paths from the worktree. */
function ownFolders(store: Store): Set<RawPath> {
  const stores = dirname(dirname(realpathSync.native(store.root)));
  return new Set([stores, dirname(stores)].map((path) => rawPath(relative(store.worktree, path))));
}
