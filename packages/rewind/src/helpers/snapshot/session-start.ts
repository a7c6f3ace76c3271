// Generated copy of packages/helpers/src/snapshot/session-start.ts. Edit that file and run `pnpm sync`.
import type { Host } from "@pugi/host/contract/host";
import { pruneIfDue } from "./prune.ts";
import { markLive } from "./store/sessions.ts";
import { recordEvent } from "./turns.ts";

/** Takes a session's first checkpoint, and then prunes the store if that is due. */
export function recordStart(host: Host): Promise<void> {
  const session = host.session?.id;
  return recordEvent(host, { moment: "start" }, async (store) => {
    if (session !== undefined) await markLive(store, session);
    await pruneIfDue(store);
  });
}
