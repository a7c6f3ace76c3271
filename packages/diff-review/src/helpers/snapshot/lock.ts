// Generated copy of packages/helpers/src/snapshot/lock.ts. Edit that file and run `pnpm sync`.
import { join } from "node:path";
import { holdLock } from "../lock/lock.ts";
import type { Store } from "./store.ts";

/** Runs `work` while nobody else writes to the store. */
export function withLock<Result>(store: Store, work: () => Promise<Result>): Promise<Result> {
  const lock = {
    folder: join(store.root, "locks"),
    guards: "the checkpoint store",
    deadlineMs: store.limits.lockDeadlineMs,
    signal: store.signal,
  };
  return holdLock(lock, work);
}
