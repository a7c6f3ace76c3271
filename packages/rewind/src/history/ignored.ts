import { type RawPath, withAncestors } from "../helpers/snapshot/base/paths.ts";
import { readManifest } from "../helpers/snapshot/objects/manifest.ts";
import { type Checkpoint, listCheckpoints } from "../helpers/snapshot/store/log.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { unlessDamaged } from "./timeline.ts";

/**
 * Says whether a path was ignored at the target or at any later checkpoint. An agent that overwrites
 * `.gitignore` must not turn `.env` into a file that a restore shows or deletes.
 */
export async function ignoredSince(
  store: Store,
  target: Checkpoint,
): Promise<(path: RawPath) => boolean> {
  const since = (await listCheckpoints(store)).filter(({ time }) => time >= target.time);
  const ignored = new Set<RawPath>();
  for (const manifest of new Set(since.map((checkpoint) => checkpoint.manifest))) {
    const skipped = unlessDamaged(() => readManifest(store, manifest).skipped) ?? [];
    for (const { path, reason } of skipped) if (reason === "ignored") ignored.add(path);
  }
  return (path) => withAncestors(path).some((ancestor) => ignored.has(ancestor));
}
