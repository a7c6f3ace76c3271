import type { Host } from "@pugi/host/contract/host";
import { readOptions } from "../config/options.ts";
import { setRetention } from "../helpers/snapshot/prune.ts";
import { recordStart } from "../helpers/snapshot/session-start.ts";
import { findStore } from "../helpers/snapshot/store/store.ts";
import { INTERRUPTED, lastRestore } from "../restore/journal.ts";

export async function startSession(host: Host): Promise<void> {
  const store = findStore(host);
  try {
    if (!store) return;
    if ((await lastRestore(store))?.underWay) host.note(INTERRUPTED);
    const { keepDays, maxStoreMegabytes } = await readOptions(store, host);
    await setRetention(store, { keepDays, maxStoreMegabytes });
  } finally {
    // A slip in an options file must not cost a checkpoint.
    await recordStart(host);
  }
}
