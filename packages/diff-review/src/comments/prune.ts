import { DAY_MS } from "@pugi/toolkit/storage/age";
import type { CommentStore } from "./store.ts";
import type { Thread } from "./thread.ts";

const RESOLVED_LIFE_MS = 30 * DAY_MS;

/** Forgets the threads that were resolved long ago, and the copies of files that no other needs. */
export async function prune(comments: CommentStore, threads: Thread[]): Promise<void> {
  const needed = new Set<string>();
  for (const thread of threads) {
    if (isExpired(thread)) {
      // The resolution goes last, so a thread that is left half removed is still resolved.
      for (const { id } of thread.notes) await comments.delete(id);
    } else {
      for (const { anchor, edits = [] } of thread.notes) {
        needed.add(anchor.original);
        for (const side of edits.flatMap(({ from, to }) => [from, to])) {
          needed.add(side?.copy ?? "");
        }
      }
    }
  }
  await comments.removeLeftovers(needed);
}

/** What has not reached the agent is never dropped. */
function isExpired({ isResolved, notes }: Thread): boolean {
  const limit = Date.now() - RESOLVED_LIFE_MS;
  return isResolved && notes.every(({ state, time }) => state === "sent" && time < limit);
}
