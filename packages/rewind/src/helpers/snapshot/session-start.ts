// Generated copy of packages/helpers/src/snapshot/session-start.ts. Edit that file and run `pnpm sync`.
import type { Host } from "@pugi/host/contract/host";
import { noteGap } from "./left-out.ts";
import { pruneIfDue } from "./prune.ts";
import type { Checkpoint } from "./store/log.ts";
import { markLive } from "./store/sessions.ts";
import type { Store } from "./store/store.ts";
import { recordEvent } from "./turns.ts";

/** Takes a session's first checkpoint, says what it cannot cover, and prunes the store if that is due. */
export function recordStart(host: Host): Promise<void> {
  const session = host.session?.id;
  async function afterwards(store: Store, checkpoint: Checkpoint): Promise<void> {
    noteGap(store, checkpoint, host);
    if (session !== undefined) await markLive(store, session);
    await pruneIfDue(store);
  }
  return recordEvent(host, { moment: "start" }, { afterwards });
}
