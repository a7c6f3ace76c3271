import { parentPort, Worker, workerData } from "node:worker_threads";

/**
 * Starts a thread on the module that calls this. A module is its own worker script because its URL
 * is the only one that holds both in the sources and in a bundle.
 */
export function startThread(moduleUrl: string, role: string): Worker {
  const thread = new Worker(new URL(moduleUrl), {
    workerData: role,
    // The host's own flags and loaders are not meant for us.
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
  });
  thread.unref();
  return thread;
}

/** Answers each message, if this thread was started for the role. */
export function serve<Job>(role: string, work: (job: Job) => Promise<unknown> | void): void {
  if (workerData !== role) return;
  parentPort?.on("message", (job: Job) => {
    void work(job)?.then((answer) => parentPort?.postMessage(answer));
  });
}
