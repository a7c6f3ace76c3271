// Generated copy of packages/helpers/src/snapshot/store/pins.ts. Edit that file and run `pnpm sync`.
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { DAY_MS } from "@pugi/toolkit/storage/age";
import { readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import { OBJECT_ID } from "../objects/loose.ts";
import { fileNameFor, listFiles, type Store } from "./store.ts";

const PIN = {
  version: 1,
  schema: z.object({
    name: z.string(),
    tree: z.string().regex(OBJECT_ID),
    until: z.number().optional(),
  }),
};

type Pin = z.infer<typeof PIN.schema>;

/**
 * Keeps a tree from being pruned. The name is any text. A pin with no `until`, which is in
 * milliseconds since 1970, also keeps the checkpoints of that tree.
 */
export async function pin(store: Store, name: string, tree: string, until?: number): Promise<void> {
  await writeRecord(pinPath(store, name), PIN, { name, tree, until });
}

export async function readPin(store: Store, name: string): Promise<string | undefined> {
  return (await readRecord(pinPath(store, name), PIN))?.tree;
}

/** Keeps a tree that no checkpoint names for a day, which gives its user the time to pin it. */
export function lease(store: Store, tree: string): Promise<void> {
  return pin(store, `lease ${tree}`, tree, Date.now() + DAY_MS);
}

/** Forgets the pins that have run out, and returns what still holds. */
export async function activePins(store: Store): Promise<Pin[]> {
  const pins: Pin[] = [];
  for (const path of await listFiles(store, "pins", ".json")) {
    const found = await readRecord(path, PIN);
    if (found && (found.until ?? Infinity) > Date.now()) pins.push(found);
    else await rm(path, { force: true });
  }
  return pins;
}

function pinPath(store: Store, name: string): string {
  return join(store.root, "pins", `${fileNameFor(name)}.json`);
}
