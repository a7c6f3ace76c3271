import type { Host } from "@pugi/host/contract/host";
import { applyOptions } from "../config/options.ts";
import { setRetention } from "../helpers/snapshot/prune.ts";
import { recordStart } from "../helpers/snapshot/session-start.ts";
import { openStore } from "../helpers/snapshot/store/store.ts";
import { INTERRUPTED, lastRestore } from "../restore/journal.ts";

export async function startSession(host: Host): Promise<void> {
  try {
    await prepareStore(host);
  } finally {
    // A slip in an options file must not cost a checkpoint.
    await recordStart(host);
  }
}

export async function prepareStore(host: Host): Promise<void> {
  // Taking the checkpoint meets the same fault, and reports it.
  const store = await openStore(host).catch(() => undefined);
  if (!store) return;
  if ((await lastRestore(store))?.underWay) host.note(INTERRUPTED);
  const { keepDays, maxStoreMegabytes } = await applyOptions(store, host);
  await setRetention(store, { keepDays, maxStoreMegabytes });
}
