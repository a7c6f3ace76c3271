// Generated copy of packages/helpers/src/snapshot/gc.ts. Edit that file and run `pnpm sync`.
import { lstatSync, readdirSync, rmSync, statfsSync, statSync } from "node:fs";
import { join } from "node:path";
import { MODES } from "../git/modes.ts";
import { git } from "../git/run.ts";
import { readCache } from "./cache/file.ts";
import { DamagedStoreError, hasLoose } from "./objects/loose.ts";
import type { Snapshot } from "./objects/manifest.ts";
import { borrowPacks, listPacks, packFolder, PackIndex } from "./objects/packs.ts";
import { Tree } from "./objects/tree.ts";
import type { Store } from "./store/store.ts";

const BLOCK_BYTES = 512;

/**
 * Deletes every object that neither the roots nor the stat cache need, and returns the size that
 * is left. The caller holds the store's lock.
 */
export async function collectGarbage(store: Store, roots: Partial<Snapshot>[]): Promise<number> {
  const cache = readCache(store);
  const needed = new Set<string>();
  const cached = { tree: cache?.top.id(0), manifest: cache?.summary.manifest };
  for (const { tree, manifest } of [...roots, cached]) {
    if (tree) markTree(store, tree, needed);
    if (manifest) needed.add(manifest);
  }

  removeLeftovers(store);
  const objects = join(store.gitDir, "objects");
  for (const prefix of readdirSync(objects).filter((name) => name.length === 2)) {
    for (const rest of readdirSync(join(objects, prefix))) {
      if (!needed.has(prefix + rest)) rmSync(join(objects, prefix, rest), { force: true });
    }
  }
  for (const { packs } of cache?.summary.sources ?? []) {
    if (packs) borrowPacks(store, packs);
  }
  await shrinkPacks(store, needed);
  return unsharedBytes(store.root);
}

/** The disk space that deleting this folder would free. */
export function unsharedBytes(folder: string): number {
  let bytes = 0;
  for (const name of readdirSync(folder)) {
    const stats = lstatSync(join(folder, name), { throwIfNoEntry: false });
    if (stats?.isDirectory()) bytes += unsharedBytes(join(folder, name));
    else if (stats?.nlink === 1) bytes += stats.blocks * BLOCK_BYTES;
  }
  return bytes;
}

function markTree(store: Store, tree: string, needed: Set<string>): void {
  if (needed.has(tree)) return;
  needed.add(tree);
  try {
    for (const { mode, id } of new Tree(store, tree)) {
      if (mode === MODES.tree) markTree(store, id, needed);
      else needed.add(id);
    }
  } catch (error) {
    // One lost tree must not stop the store from ever being pruned again. One that is only out of
    // reach must, or all that it holds would be deleted.
    if (!(error instanceof DamagedStoreError) || error.isTransient) throw error;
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
async function shrinkPacks(store: Store, needed: Set<string>): Promise<void> {
  const packs = listPacks(packFolder(store)).map((path) => {
    return { path, stats: statSync(`${path}.pack`), index: new PackIndex(path) };
  });
  try {
    const shared = packs.filter(({ stats }) => stats.nlink > 1);
    for (const { path, stats, index } of packs.filter((pack) => !shared.includes(pack))) {
      const wanted = [...needed].filter((id) => {
        return index.has(id) && !hasLoose(store, id) && !shared.some((pack) => pack.index.has(id));
      });
      if (wanted.length === index.size) continue;
      if (wanted.length > 0) {
        const { bavail, bsize } = statfsSync(store.root);
        if (bavail * bsize < stats.size * 2) continue;
        const base = join(packFolder(store), "pack");
        const name = await git(store, ["pack-objects", "-q", base], {
          input: `${wanted.join("\n")}\n`,
        });
        if (`${base}-${name.trim()}` === path) continue;
      }
      for (const ending of [".idx", ".pack", ".rev"]) rmSync(path + ending, { force: true });
    }
  } finally {
    for (const { index } of packs) index.close();
  }
}
