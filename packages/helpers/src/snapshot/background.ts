import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { messageOf, UserError } from "@pugi/host/errors";
import { scan, type Snapshot } from "./scan.ts";
import type { Store } from "./store.ts";
import { serve, startThread } from "./threads.ts";

type Answer = { snapshot: Snapshot } | { failed: string; next?: string };

const ROLE = "pugi snapshot engine";

let engine: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Scans on a thread of its own in a host, and in place in a short-lived process. */
export function runScan(store: Store): Promise<Snapshot> {
  // Scans of different stores take turns too, because they share buffers.
  const turn = queue.then(() => (store.resident ? askEngine(store) : answerFor(store)));
  queue = turn.catch(() => {});
  return turn.then((answer) => {
    if ("snapshot" in answer) return answer.snapshot;
    throw new UserError(
      answer.next ? answer.failed : `Could not capture the files (${answer.failed}).`,
      answer.next ?? `Check the permissions and the free space in ${store.root}.`,
    );
  });
}

async function askEngine(store: Store): Promise<Answer> {
  const thread = (engine ??= startThread(import.meta.url, ROLE));
  thread.ref();
  thread.postMessage({ ...store, signal: undefined });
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

async function answerFor(store: Store): Promise<Answer> {
  try {
    return { snapshot: await scan(store) };
  } catch (error) {
    return { failed: messageOf(error), next: error instanceof UserError ? error.next : undefined };
  }
}

serve(ROLE, answerFor);
