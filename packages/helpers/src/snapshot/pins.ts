import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing } from "@pugi/host/errors";
import { readRecord, writeRecord } from "@pugi/host/storage/records";
import * as z from "zod";
import { DAY_MS } from "./limits.ts";
import { fileNameFor, type Store } from "./store.ts";

export const objectId = z.string().regex(/^[0-9a-f]{40}$/);

const PIN = {
  version: 1,
  schema: z.object({ name: z.string(), tree: objectId, until: z.number().optional() }),
};

/** Keeps a tree from being pruned. The name is any text, and pinning it again moves the pin. */
export async function pin(store: Store, name: string, tree: string): Promise<void> {
  await writeRecord(pinPath(store, name), PIN, { name, tree });
}

export async function readPin(store: Store, name: string): Promise<string | undefined> {
  return (await readRecord(pinPath(store, name), PIN))?.tree;
}

export async function unpin(store: Store, name: string): Promise<void> {
  await rm(pinPath(store, name), { force: true });
}

/** Keeps a tree that no checkpoint names for a day, which gives its user the time to pin it. */
export async function lease(store: Store, tree: string): Promise<void> {
  const name = `lease ${tree}`;
  await writeRecord(pinPath(store, name), PIN, { name, tree, until: Date.now() + DAY_MS });
}

/** Forgets the leases that have run out, and returns the trees that are still pinned. */
export async function renewPins(store: Store): Promise<string[]> {
  const folder = join(store.root, "pins");
  const names = (await readdir(folder).catch(ignoreMissing)) ?? [];
  const trees: string[] = [];
  for (const name of names.filter((file) => file.endsWith(".json"))) {
    const found = await readRecord(join(folder, name), PIN);
    if (found && (found.until ?? Infinity) > Date.now()) trees.push(found.tree);
    else await rm(join(folder, name), { force: true });
  }
  return trees;
}

function pinPath(store: Store, name: string): string {
  return join(store.root, "pins", `${fileNameFor(name)}.json`);
}
