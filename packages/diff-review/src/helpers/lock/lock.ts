// Generated copy of packages/helpers/src/lock/lock.ts. Edit that file and run `pnpm sync`.
import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "@pugi/toolkit/errors";
import { isRunning, processIdentity } from "./processes.ts";

export interface Lock {
  /** Holds the claims, and nothing else. */
  folder: string;
  /** As an error names it, such as "the checkpoint store". */
  guards: string;
  deadlineMs: number;
  signal?: AbortSignal;
}

const RETRY_MS = 20;

/**
 * Runs `work` while nobody else holds the lock. Each contender files a claim under a name of
 * its own and wins if it then sees no other. A dead process's claim can therefore be removed by
 * anyone with no race, and a kill never leaves the lock held.
 */
export async function holdLock<Result>(lock: Lock, work: () => Promise<Result>): Promise<Result> {
  const { folder, guards, signal } = lock;
  const name = `${processIdentity()}_${randomUUID()}`;
  const deadline = Date.now() + lock.deadlineMs;
  mkdirSync(folder, { recursive: true, mode: 0o700 });

  for (;;) {
    let holder: string | undefined;
    writeFileSync(join(folder, name), "", { mode: 0o600 });
    try {
      holder = readdirSync(folder).find((claim) => claim !== name && isLiveClaim(folder, claim));
      if (holder === undefined) return await work();
    } finally {
      rmSync(join(folder, name), { force: true });
    }
    if (Date.now() > deadline) {
      throw new UserError(
        `Process ${Number.parseInt(holder)} is keeping ${guards} busy.`,
        `Let it finish, or remove ${join(folder, holder)} if that process is some other program.`,
      );
    }
    await sleep(Math.random() * RETRY_MS, undefined, { signal });
  }
}

function isLiveClaim(folder: string, claim: string): boolean {
  if (isRunning(claim)) return true;
  rmSync(join(folder, claim), { force: true });
  return false;
}
