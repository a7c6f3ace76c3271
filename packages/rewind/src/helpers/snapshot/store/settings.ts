// Generated copy of packages/helpers/src/snapshot/store/settings.ts. Edit that file and run `pnpm sync`.
import { join } from "node:path";
import { DamagedRecordError, readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import type { Store } from "./store.ts";

const IGNORED_FILES = {
  version: 1,
  schema: { parse: (stored: unknown) => ({ save: (stored as { save: unknown }).save === true }) },
};

/**
 * Whether checkpoints save small ignored files. It is kept in the store, so that every plugin that
 * takes one does the same. `undefined` until a plugin that can restore them has said.
 */
export async function readSavesIgnored(store: Store): Promise<boolean | undefined> {
  try {
    return (await readRecord(settingPath(store), IGNORED_FILES))?.save;
  } catch (error) {
    if (error instanceof DamagedRecordError) return undefined;
    throw error;
  }
}

export async function setSavesIgnored(store: Store, save: boolean): Promise<void> {
  if ((await readSavesIgnored(store)) === save) return;
  await writeRecord(settingPath(store), IGNORED_FILES, { save });
}

function settingPath(store: Store): string {
  return join(store.root, "ignored-files.json");
}
