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
    manifest: z.string().regex(OBJECT_ID).optional(),
    until: z.number().optional(),
  }),
};

type Pin = z.infer<typeof PIN.schema>;

/** A tree, and its manifest if that has to be kept too. */
export type Pinned = Pick<Pin, "tree" | "manifest">;

/**
 * Keeps a tree from being pruned. The name is any text. A pin with no `until`, which is in
 * milliseconds since 1970, also keeps the checkpoints of that tree.
 */
export function pin(store: Store, name: string, kept: Pinned, until?: number): Promise<void> {
  const { tree, manifest } = kept;
  return writeRecord(pinPath(store, name), PIN, { name, tree, manifest, until });
}

export function readPin(store: Store, name: string): Promise<Pinned | undefined> {
  return readRecord(pinPath(store, name), PIN);
}

/** Keeps a tree that no checkpoint names for a day, which gives its user the time to pin it. */
export function lease(store: Store, kept: Pinned): Promise<void> {
  return pin(store, `lease ${kept.tree}${kept.manifest ?? ""}`, kept, Date.now() + DAY_MS);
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
