import { type RawPath, withAncestors } from "../helpers/snapshot/base/paths.ts";
import { readManifest } from "../helpers/snapshot/objects/manifest.ts";
import { type Checkpoint, listCheckpoints } from "../helpers/snapshot/store/log.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { unlessDamaged } from "./timeline.ts";

type PathTest = (path: RawPath) => boolean;

/** An agent that overwrites `.gitignore` must not turn `.env` into a file that is shown or deleted. */
export interface IgnoredHistory {
  /** Whether a path was ignored at the checkpoint or at any later one. It is not deleted. */
  since: PathTest;
  /** The same from some checkpoints earlier. Its content is not shown. */
  lately: PathTest;
}

const EARLIER_CHECKPOINTS = 40;

export async function readIgnored(store: Store, { time }: Checkpoint): Promise<IgnoredHistory> {
  const all = await listCheckpoints(store);
  const later = all.filter((checkpoint) => checkpoint.time >= time);
  const earlier = all.slice(0, all.length - later.length).slice(-EARLIER_CHECKPOINTS);
  const [since, before] = [ignoredAt(store, later), ignoredAt(store, earlier)];
  return { since, lately: (path) => since(path) || before(path) };
}

function ignoredAt(store: Store, checkpoints: Checkpoint[]): PathTest {
  const ignored = new Set<RawPath>();
  for (const manifest of new Set(checkpoints.map((checkpoint) => checkpoint.manifest))) {
    const skipped = unlessDamaged(() => readManifest(store, manifest).skipped) ?? [];
    for (const { path, reason } of skipped) if (reason === "ignored") ignored.add(path);
  }
  return (path) => withAncestors(path).some((ancestor) => ignored.has(ancestor));
}
