// Generated copy of packages/helpers/src/snapshot/background.ts. Edit that file and run `pnpm sync`.
import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { messageOf, UserError } from "@pugi/toolkit/errors";
import pLimit from "p-limit";
import { collect } from "./collect.ts";
import { scan, type Snapshot } from "./scan.ts";
import type { Store } from "./store.ts";
import { serve, startThread } from "./threads.ts";

/** The work that would stall an event loop. */
const TASKS = { scan, collect };

type Task = keyof typeof TASKS;
type Job = { task: Task; store: Store; roots: Partial<Snapshot>[] };
type Answer = { result: unknown } | { failed: string; next?: string };

const ROLE = "pugi snapshot engine";

let engine: Worker | undefined;
/** Jobs for different stores take turns too, because they share buffers. */
const inTurn = pLimit(1);

/** On a thread of its own in a host, and in place in a short-lived process. Hold the lock. */
export async function runTask<Name extends Task>(
  task: Name,
  store: Store,
  roots: Job["roots"] = [],
): Promise<Awaited<ReturnType<(typeof TASKS)[Name]>>> {
  const job = { task, store, roots };
  const answer = await inTurn(() => (store.resident ? askEngine(job) : perform(job)));
  if ("result" in answer) return answer.result as Awaited<ReturnType<(typeof TASKS)[Name]>>;
  if (answer.next !== undefined) throw new UserError(answer.failed, answer.next);
  throw new UserError(
    `Could not update the checkpoint store (${answer.failed}).`,
    `Check the permissions and the free space of ${store.root}.`,
  );
}

async function askEngine(job: Job): Promise<Answer> {
  const thread = (engine ??= startThread(import.meta.url, ROLE));
  thread.ref();
  thread.postMessage({ ...job, store: { ...job.store, signal: undefined } });
  try {
    const [answer] = (await once(thread, "message")) as [Answer];
    return answer;
  } catch (error) {
    engine = undefined;
    return { failed: messageOf(error) };
  } finally {
    thread.unref();
  }
}

/** An error would lose its class on the way out of a thread. */
async function perform({ task, store, roots }: Job): Promise<Answer> {
  try {
    return { result: await TASKS[task](store, roots) };
  } catch (error) {
    return { failed: messageOf(error), next: error instanceof UserError ? error.next : undefined };
  }
}

serve(ROLE, perform);
