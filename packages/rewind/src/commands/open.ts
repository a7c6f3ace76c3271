import type { Host } from "@pugi/host/contract/host";
import { openStore, type Store } from "../helpers/snapshot/store/store.ts";
import { recordingDone } from "../helpers/snapshot/turns.ts";
import { INTERRUPTED, lastRestore } from "../restore/journal.ts";

/** The store, once the checkpoints that are being taken are in it. */
export async function openWhenRecorded(host: Host): Promise<Store> {
  await recordingDone(host);
  return openStore(host);
}

/** The same for a command that does not itself deal with an interrupted restore. */
export async function openAndWarn(host: Host): Promise<Store> {
  const store = await openWhenRecorded(host);
  if ((await lastRestore(store))?.underWay) host.note(INTERRUPTED);
  return store;
}
