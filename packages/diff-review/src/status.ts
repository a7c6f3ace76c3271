// The one quiet line that says how much is unreviewed.

import type { Host } from "@pugi/host/contract/host";
import { count } from "@pugi/toolkit/text/format";
import { type Baseline, BaselineStore } from "./baseline/baseline.ts";
import type { TimedSnapshot } from "./baseline/incoming.ts";
import { gitList } from "./helpers/git/run.ts";
import { capture } from "./helpers/snapshot/capture.ts";
import { leftOutChanges } from "./helpers/snapshot/left-out.ts";
import { differingFiles } from "./helpers/snapshot/objects/tree-diff.ts";
import { treeLookup } from "./helpers/snapshot/objects/tree-paths.ts";
import { type Checkpoint, latestSession } from "./helpers/snapshot/store/log.ts";
import type { Store } from "./helpers/snapshot/store/store.ts";
import { readOptions } from "./options.ts";
import type { Project } from "./project.ts";

/** A host with no line that stays on screen gets a note. */
export async function showStatus(
  { root, store, folder }: Project,
  host: Host,
  now: TimedSnapshot,
  turnStart?: Checkpoint,
): Promise<void> {
  if (!store) return;
  const baseline = await new BaselineStore(store, folder).at(now, turnStart);
  const { statusLine } = await readOptions(host, root);
  const files = statusLine ? await countUnreviewed(store, baseline, now) : 0;
  const line =
    files === 0
      ? undefined
      : `${count(files, "file")} unreviewed · ${host.command ?? "diff-review"}`;
  if (host.resident) host.resident.status(line);
  else if (line !== undefined) host.note(line);
}

/** After a review, which may have marked files and rejected changes. */
export async function refreshStatus(project: Project, host: Host): Promise<void> {
  const { store } = project;
  try {
    if (!store || (await latestSession(store)) === undefined) return;
    await showStatus(project, host, { ...(await capture(store)), time: Date.now() });
  } catch {
    // The result of the review matters more, and the next turn reports the fault.
    host.resident?.status(undefined);
  }
}

async function countUnreviewed(
  store: Store,
  baseline: Baseline,
  now: TimedSnapshot,
): Promise<number> {
  const changed = await countChanged(store, baseline.tree, now.tree);
  if (changed > 0) return changed;
  const { isNotable } = await import("./scopes/snapshots.ts");
  // Builds change ignored files by the hundred, so those count only where nothing else would.
  const leftOut = leftOutChanges(store, baseline, now);
  return leftOut.filter((change) => isNotable(change) && !change.isFolder).length;
}

/** A renamed file counts once. Only git can tell one, and it is asked only if a file has gone. */
async function countChanged(store: Store, before: string, after: string): Promise<number> {
  const paths = differingFiles(store, before, after);
  if (paths.every(treeLookup(store, after))) return paths.length;
  return (await gitList(store, ["diff-tree", "-r", "-z", "--name-only", "-M", before, after]))
    .length;
}
