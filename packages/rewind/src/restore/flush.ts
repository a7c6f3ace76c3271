import { closeSync, existsSync, fsync, openSync } from "node:fs";
import { dirname } from "node:path";
import { promisify } from "node:util";

const FILES_AT_ONCE = 64;

/**
 * Makes these files and their names outlast a power cut. The disk is at work on the first of them
 * when this returns, so the caller can meanwhile block, as it does to start a process.
 */
export async function flush(paths: string[]): Promise<void> {
  const all = [...new Set([...paths, ...paths.map((path) => dirname(path))])].filter(existsSync);
  for (let start = 0; start < all.length; start += FILES_AT_ONCE) {
    await settleAll(all.slice(start, start + FILES_AT_ONCE).map(flushOne));
  }
}

async function flushOne(path: string): Promise<void> {
  const file = openSync(path, "r");
  try {
    await promisify(fsync)(file);
  } finally {
    closeSync(file);
  }
}

/** Unlike `Promise.all`, it leaves nothing running after a failure. */
export async function settleAll<const Work extends Promise<unknown>[]>(work: Work) {
  await Promise.allSettled(work);
  return Promise.all(work);
}
