// Generated copy of packages/helpers/src/snapshot/worker.ts. Edit that file and run `pnpm sync`.
import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { messageOf, UserError } from "@pugi/toolkit/errors";
import pLimit from "p-limit";
import { serve, startThread } from "./base/threads.ts";
import { collectGarbage } from "./gc.ts";
import type { Snapshot } from "./objects/manifest.ts";
import { scan } from "./scan/scan.ts";
import type { Store } from "./store/store.ts";

type Job =
  | { task: "scan"; store: Store }
  | { task: "gc"; store: Store; roots: Partial<Snapshot>[] };
type Answer = { result: unknown } | { failed: string; next?: string };

const ROLE = "pugi snapshot engine";

let worker: Worker | undefined;
/** Jobs for different stores take turns too, because they share buffers. */
const inTurn = pLimit(1);

/** Stores the files as they are now. The caller holds the store's lock. */
export function takeSnapshot(store: Store): Promise<Snapshot> {
  return run({ task: "scan", store });
}

/** Returns the size of the store afterwards. The caller holds the store's lock. */
export function runGc(store: Store, roots: Partial<Snapshot>[]): Promise<number> {
  return run({ task: "gc", store, roots });
}

/** These jobs block, so a long-running host gives them to a worker thread. */
async function run<Result>(job: Job): Promise<Result> {
  const { store } = job;
  const answer = await inTurn(() => (store.resident ? sendToWorker(job) : perform(job)));
  if ("result" in answer) return answer.result as Result;
  if (answer.next !== undefined) throw new UserError(answer.failed, answer.next);
  throw new UserError(
    `Could not update the checkpoint store (${answer.failed}).`,
    `Check the permissions and the free space of ${store.root}.`,
  );
}

async function sendToWorker(job: Job): Promise<Answer> {
  const thread = (worker ??= startThread(import.meta.url, ROLE));
  thread.ref();
  thread.postMessage({ ...job, store: { ...job.store, signal: undefined } });
  try {
    const [answer] = (await once(thread, "message")) as [Answer];
    return answer;
  } catch (error) {
    worker = undefined;
    return { failed: messageOf(error) };
  } finally {
    thread.unref();
  }
}

/** An error would lose its class on the way out of a thread. */
async function perform(job: Job): Promise<Answer> {
  try {
    return {
      result: await (job.task === "scan" ? scan(job.store) : collectGarbage(job.store, job.roots)),
    };
  } catch (error) {
    return { failed: messageOf(error), next: error instanceof UserError ? error.next : undefined };
  }
}

serve(ROLE, perform);
