import type { Host } from "@pugi/host/contract/host";
import { treeLookup } from "../helpers/snapshot/objects/tree-paths.ts";
import type { Checkpoint } from "../helpers/snapshot/store/log.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { changedFiles, headOf, unlessDamaged } from "../history/timeline.ts";
import { someNames, titleOf } from "../report/timeline.ts";

/**
 * Claude Code's own rewind takes back only what its edit tools did, and sends no event. It shows at
 * the next prompt, when all that changed since the last turn is back as it was before some prompt.
 */
export function offerRestOfRewind(store: Store, checkpoints: Checkpoint[], host: Host): void {
  const [turnEnd, now] = checkpoints.slice(-2);
  if (turnEnd?.moment !== "after" || now?.moment !== "before") return;
  const reverted = changedFiles(store, { from: turnEnd, to: now }) ?? [];
  if (reverted.length === 0 || headOf(store, turnEnd)?.commit !== headOf(store, now)?.commit) {
    return;
  }

  const findNow = treeLookup(store, now.tree);
  function hasThoseFiles({ moment, tree }: Checkpoint): boolean {
    const find = treeLookup(store, tree);
    return moment === "before" && reverted.every((path) => find(path)?.id === findNow(path)?.id);
  }
  const target = checkpoints
    .slice(0, -2)
    .findLast((checkpoint) => unlessDamaged(() => hasThoseFiles(checkpoint)));
  const rest = target && changedFiles(store, { from: target, to: now });
  if (!target || !rest?.length) return;
  host.note(
    `Some files are back as they were ${titleOf(target)}, but not ${someNames(rest)}. ` +
      `Checkpoint ${target.id} has the rest: \`/rewind-files restore ${target.id}\` in Claude Code.`,
  );
}
