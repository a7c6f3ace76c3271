import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { pathInside } from "@pugi/toolkit/paths";
import { GrowingBuffer } from "../base/growing-buffer.ts";
import { type RawPath, rawPath } from "../base/paths.ts";
import { findChangedFolders } from "../cache/changed-folders.ts";
import { type LatestObjects, type StatCache, writeCache } from "../cache/file.ts";
import { addLatest, readIntactCache } from "../cache/integrity.ts";
import { FolderTable } from "../cache/table.ts";
import { BlobWriter } from "../objects/blobs.ts";
import { type Head, type Snapshot, writeManifest } from "../objects/manifest.ts";
import { confirmSources, type RuleSource } from "../rules/sources.ts";
import { readSavesIgnored } from "../store/settings.ts";
import { isRepositoryTop, type Store } from "../store/store.ts";
import { UntrackedBudget } from "./budget.ts";
import type { WalkContext } from "./context.ts";
import { checkoutRules } from "./list-folder.ts";
import { totalsOf } from "./totals.ts";
import { walkFolder } from "./walk.ts";

interface Pass extends Pick<WalkContext, "changed" | "hasMoreRoom" | "savesIgnored"> {
  /** Every path of any other checkout is classified again, though unchanged files are not read. */
  sources: RuleSource[];
}

const SHARE_WORTH_A_RETRY = 0.01;

/** The engine's pipeline. It blocks its thread, and the caller holds the store's lock. */
export async function scan(store: Store): Promise<Snapshot> {
  const savesIgnored = (await readSavesIgnored(store)) ?? false;
  const last = readIntactCache(store);
  const fullPass = { sources: [], changed: [], hasMoreRoom: true, savesIgnored };

  let pass: Pass = fullPass;
  if (last?.summary.settings === settingsOf(store, savesIgnored)) {
    const sources = await confirmSources(store, last.summary.sources);
    pass = {
      sources,
      changed: staleFolders(store, last, sources),
      hasMoreRoom: false,
      savesIgnored,
    };
    const isSameSources = JSON.stringify(sources) === JSON.stringify(last.summary.sources);
    if (pass.changed.length === 0 && isSameSources) return snapshotOf(last);
  }

  let next = await refresh(store, last, pass);
  // What was left out for want of room may fit, now that other files have gone.
  const freed = (last?.summary.untrackedBytes ?? 0) - next.summary.untrackedBytes;
  if (next.summary.isOverBudget && freed > store.limits.untrackedTotalBytes * SHARE_WORTH_A_RETRY) {
    next = await refresh(store, next, fullPass);
  }
  writeCache(store, next);
  return snapshotOf(next);
}

/** The offsets, in order, of the folders that changed and of the checkouts whose rules did. */
function staleFolders(
  store: Store,
  { top, summary }: StatCache,
  confirmed: RuleSource[],
): number[] {
  const changed = findChangedFolders(store, top);
  if (confirmed.length === summary.sources.length) return changed;
  const tops = new Set(confirmed.map((source) => source.top));
  const lapsed = top
    .all()
    .filter((folder) => folder.kind(0) === "checkout" && !tops.has(folder.path));
  return [...changed, ...lapsed.map(({ offset }) => offset)].sort((one, other) => one - other);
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
    ...pass,
    trees: [],
    table: new GrowingBuffer(),
    excluded: ownFolders(store),
    blobs: new BlobWriter(store),
    budget: new UntrackedBudget(store.limits, last?.summary.untrackedBytes ?? 0),
    rules: [],
    sources: new Map(sources.map((source) => [source.top, source])),
  };
  try {
    const trusted = walk.sources.has("");
    const rules = await checkoutRules(walk, "", trusted);
    const tree = await walkFolder(walk, {
      path: "",
      rules,
      cached: last?.top,
      trusted,
      ceiling: Infinity,
    });
    if (!tree) throw new UserError(`${store.worktree} is gone.`, "Go to a folder that exists.");
    return summarise(walk, last?.summary.latest);
  } finally {
    walk.blobs.close();
    for (const rules of walk.rules) rules.close();
  }
}

function summarise(walk: WalkContext, earlier: LatestObjects | undefined): StatCache {
  const { store } = walk;
  const top = new FolderTable(walk.table.bytes);
  const { manifest, untrackedBytes } = totalsOf(top);
  const sources = ["", ...manifest.submodules].flatMap((path) => walk.sources.get(path) ?? []);
  const summary = {
    untrackedBytes,
    settings: settingsOf(store, walk.savesIgnored),
    sources,
    manifest: writeManifest(store, { ...manifest, heads: headsOf(sources) }),
    isOverBudget: manifest.skipped.some(({ reason }) => reason === "budget"),
    latest: addLatest(earlier, { blobs: walk.blobs.looseIds, trees: walk.trees }),
  };
  return { summary, top };
}

function headsOf(sources: RuleSource[]): Head[] {
  const commonDir = sources[0]?.head?.commonDir;
  return sources.flatMap(({ top, head }) => {
    if (!head) return [];
    const isWorktree = top !== "" && head.commonDir === commonDir;
    return {
      path: top,
      branch: head.branch,
      commit: head.commit,
      ...(isWorktree && { isWorktree }),
    };
  });
}

function settingsOf({ worktree, limits }: Store, savesIgnored: boolean): string {
  const { gitDeadlineMs: _git, lockDeadlineMs: _lock, ...sizes } = limits;
  return [worktree, isRepositoryTop(worktree), savesIgnored, ...Object.values(sizes)].join();
}

/** `PUGI_HOME` and the folder of all stores, where they are inside the worktree. */
function ownFolders(store: Store): Set<RawPath> {
  const stores = dirname(dirname(realpathSync.native(store.root)));
  const paths = [stores, dirname(stores)].flatMap((path) => pathInside(store.worktree, path) ?? []);
  return new Set(paths.map(rawPath));
}
