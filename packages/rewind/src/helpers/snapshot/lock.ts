// Generated copy of packages/helpers/src/snapshot/lock.ts. Edit that file and run `pnpm sync`.
import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { uptime } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode, UserError } from "@pugi/host/errors";
import type { Store } from "./store.ts";

const RETRY_MS = 20;

/**
 * Runs `work` while nobody else writes to the store. Each contender files a claim under a name of
 * its own and wins if it then sees no other. A dead process's claim can therefore be removed by
 * anyone with no race, and a kill never leaves the store locked.
 */
export async function withLock<Result>(store: Store, work: () => Promise<Result>): Promise<Result> {
  const folder = join(store.root, "locks");
  const name = `${process.pid}_${Date.now()}_${randomUUID()}`;
  const deadline = Date.now() + store.limits.lockDeadlineMs;
  mkdirSync(folder, { recursive: true, mode: 0o700 });

  for (;;) {
    let rival: string | undefined;
    writeFileSync(join(folder, name), "", { mode: 0o600 });
    try {
      rival = readdirSync(folder).find((claim) => claim !== name && stands(folder, claim));
      if (rival === undefined) return await work();
    } finally {
      rmSync(join(folder, name), { force: true });
    }
    if (Date.now() > deadline) {
      throw new UserError(
        `Process ${Number.parseInt(rival)} is keeping the checkpoint store busy.`,
        `Let it finish, or remove ${join(folder, rival)} if it has nothing to do with checkpoints.`,
      );
    }
    await sleep(Math.random() * RETRY_MS, undefined, { signal: store.signal });
  }
}

function stands(folder: string, claim: string): boolean {
  const [pid = 0, since = 0] = claim.split("_").map(Number);
  if (isRunning(pid, since)) return true;
  rmSync(join(folder, claim), { force: true });
  return false;
}

/** Whether the process that had this id at the time `since` may still be there. */
export function isRunning(pid: number, since: number): boolean {
  const bootTime = Date.now() - uptime() * 1000;
  if (!(pid > 0 && since > bootTime)) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    // EPERM means that the id has passed to another user's process.
    if (hasCode(error, "ESRCH", "EPERM")) return false;
    throw error;
  }
}
