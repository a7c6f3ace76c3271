// Generated copy of packages/helpers/src/snapshot/capture.ts. Edit that file and run `pnpm sync`.
import { runTask } from "./background.ts";
import { withLock } from "./lock.ts";
import { readManifest, type Skipped } from "./manifest.ts";
import { lease } from "./pins.ts";
import type { Store } from "./store.ts";

/** The files as they are now, with no checkpoint recorded. The tree is kept for a day. */
export function capture(store: Store): Promise<{ tree: string; skipped: Skipped[] }> {
  return withLock(store, async () => {
    const { tree, manifest } = await runTask("scan", store);
    await lease(store, tree);
    return { tree, skipped: readManifest(store, manifest).skipped };
  });
}
