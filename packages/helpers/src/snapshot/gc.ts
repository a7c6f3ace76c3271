import { readdirSync, rmSync, statfsSync, statSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { MODES } from "../git/modes.ts";
import { tryLstat } from "./base/stat.ts";
import { dropCache, readCache } from "./cache/file.ts";
import { readIntactCache } from "./cache/integrity.ts";
import { DamagedStoreError, hasLoose } from "./objects/loose.ts";
import { readManifest, type Snapshot } from "./objects/manifest.ts";
import { borrowPacks, listPacks, packFolder, PackIndex, writePack } from "./objects/packs.ts";
import { Tree } from "./objects/tree.ts";
import type { Store } from "./store/store.ts";

const BLOCK_BYTES = 512;

/**
 * Deletes every object that neither the roots nor the stat cache need, and returns the size that
 * is left. The caller holds the store's lock.
 */
export async function collectGarbage(store: Store, roots: Partial<Snapshot>[]): Promise<number> {
  const cache = readIntactCache(store, { isThorough: true });
  if (!cache) dropCache(store);
  const needed = new Set<string>();
  const cached = { tree: cache?.top.id(0), manifest: cache?.summary.manifest };
  for (const { tree, manifest } of [...roots, cached]) {
    if (tree) markTree(store, tree, needed);
    if (manifest) markManifest(store, manifest, needed);
  }

  removeLeftovers(store);
  const objects = join(store.gitDir, "objects");
  for (const prefix of readdirSync(objects).filter((name) => name.length === 2)) {
    for (const rest of readdirSync(join(objects, prefix))) {
      if (!needed.has(prefix + rest)) rmSync(join(objects, prefix, rest), { force: true });
    }
  }
  const sources = packSources(store);
  for (const folder of sources) borrowPacks(store, folder);
  // Without a cache, nothing says which packs the user's repositories still have.
  if (cache) await shrinkPacks(store, needed, sharedPacks(sources));
  return storeBytes(store);
}

/** The disk space of the store, less the packs that it shares with the user's repositories. */
export function storeBytes(store: Store): number {
  const shared = sharedPacks(packSources(store));
  const entries = readdirSync(store.root, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile() && !shared.has(parse(entry.name).name))
    .map((entry) => tryLstat(join(entry.parentPath, entry.name))?.blocks ?? 0)
    .reduce((sum, blocks) => sum + blocks * BLOCK_BYTES, 0);
}

function packSources(store: Store): string[] {
  return readCache(store)?.summary.sources.flatMap(({ packs }) => packs ?? []) ?? [];
}

/** By name. A count of hard links would not do, as the stores of other worktrees link them too. */
function sharedPacks(sources: string[]): Set<string> {
  return new Set(sources.flatMap(listPacks).map((pack) => basename(pack)));
}

function markTree(store: Store, tree: string, needed: Set<string>): void {
  if (needed.has(tree)) return;
  needed.add(tree);
  for (const { mode, id } of unlessLost(() => new Tree(store, tree))) {
    if (mode === MODES.tree) markTree(store, id, needed);
    else needed.add(id);
  }
}

function markManifest(store: Store, manifest: string, needed: Set<string>): void {
  if (needed.has(manifest)) return;
  needed.add(manifest);
  for (const { id } of unlessLost(() => readManifest(store, manifest).skipped)) {
    if (id) needed.add(id);
  }
}

/**
 * One lost object must not stop the store from ever being pruned again. One that is only out of
 * reach must, or all that it holds would be deleted.
 */
function unlessLost<Entry>(read: () => Iterable<Entry>): Iterable<Entry> {
  try {
    return read();
  } catch (error) {
    if (error instanceof DamagedStoreError && !error.isTransient) return [];
    throw error;
  }
}

/** What a killed process was writing. */
function removeLeftovers(store: Store): void {
  const tempFiles = readdirSync(store.gitDir).filter((name) => name.endsWith(".tmp"));
  for (const name of tempFiles) rmSync(join(store.gitDir, name), { recursive: true });

  const packs = listPacks(packFolder(store));
  for (const name of readdirSync(packFolder(store))) {
    const path = join(packFolder(store), name);
    if (!packs.some((pack) => path.startsWith(`${pack}.`))) rmSync(path);
  }
}

/**
 * A pack that the user's repository has dropped would keep its whole history alive here, purged
 * secrets included. It is replaced with a pack of the few objects that only it can supply.
 */
async function shrinkPacks(
  store: Store,
  needed: Set<string>,
  sharedNames: Set<string>,
): Promise<void> {
  const packs = listPacks(packFolder(store)).map((path) => {
    return { path, stats: statSync(`${path}.pack`), index: new PackIndex(path) };
  });
  try {
    const shared = packs.filter(({ path }) => sharedNames.has(basename(path)));
    for (const { path, stats, index } of packs.filter((pack) => !shared.includes(pack))) {
      const wanted = [...needed].filter((id) => {
        return index.has(id) && !hasLoose(store, id) && !shared.some((pack) => pack.index.has(id));
      });
      if (wanted.length === index.size) continue;
      if (wanted.length > 0) {
        const { bavail, bsize } = statfsSync(store.root);
        if (bavail * bsize < stats.size * 2) continue;
        if ((await writePack(store, wanted)) === path) continue;
      }
      for (const ending of [".idx", ".pack", ".rev"]) rmSync(path + ending, { force: true });
    }
  } finally {
    for (const { index } of packs) index.close();
  }
}
