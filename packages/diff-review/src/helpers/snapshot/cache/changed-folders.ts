// Generated copy of packages/helpers/src/snapshot/cache/changed-folders.ts. Edit that file and run `pnpm sync`.
import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import { diskPath } from "../base/paths.ts";
import { isSameSignature, tryLstat } from "../base/stat.ts";
import { serve, startThread } from "../base/threads.ts";
import type { Store } from "../store/store.ts";
import { FolderTable } from "./table.ts";

interface Job {
  worktree: string;
  table: Uint8Array;
  offsets: Uint32Array;
  /** The index of the next folder that nobody has taken. */
  next: Int32Array;
  states: Uint8Array;
}

const ROLE = "pugi snapshot change finder";
const STATE = { unknown: 0, same: 1, changed: 2 };
const MAX_THREADS = Math.min(4, availableParallelism());
/** The rows that pay for one more thread. A short-lived process has to wait for it to start. */
const ROWS_PER_THREAD = { resident: 2500, shortLived: 25_000 };

const workers = new Set<Worker>();

/** The offsets, in order, of the folders in which something may differ from the table. */
export function findChangedFolders(store: Store, top: FolderTable): number[] {
  const folders = top.all();
  const job: Job = {
    worktree: store.worktree,
    table: top.bytes,
    offsets: Uint32Array.from(folders, (folder) => folder.offset),
    next: new Int32Array(new SharedArrayBuffer(4)),
    states: new Uint8Array(new SharedArrayBuffer(folders.length)),
  };
  const rows = folders.reduce((sum, { rowCount }) => sum + rowCount, 0);
  // A folder is never split between threads, so one that holds most files leaves them no work.
  const share = folders.reduce(
    (most, { rowCount }) => Math.max(most, rowCount),
    ROWS_PER_THREAD[store.resident ? "resident" : "shortLived"],
  );
  startWorkers(rows / share);
  for (const worker of workers) worker.postMessage(job);
  work(job);

  // Doing a worker's last folder again is quicker than waiting, and safe even if the worker died.
  const changed = folders.filter((folder, index) => {
    const state = Atomics.load(job.states, index);
    return state === STATE.unknown ? hasChanged(store.worktree, folder) : state === STATE.changed;
  });
  return changed.map((folder) => folder.offset);
}

function startWorkers(worthwhileThreads: number): void {
  const threads = Math.min(Math.floor(worthwhileThreads), MAX_THREADS);
  while (workers.size < threads - 1) {
    const worker = startThread(import.meta.url, ROLE);
    workers.add(worker.on("error", () => workers.delete(worker)));
  }
}

function work({ worktree, table, offsets, next, states }: Job): void {
  const top = new FolderTable(Buffer.from(table.buffer, table.byteOffset, table.length));
  for (;;) {
    const index = Atomics.add(next, 0, 1);
    const offset = offsets[index];
    if (offset === undefined) return;
    Atomics.store(states, index, hasChanged(worktree, top.at(offset)) ? STATE.changed : STATE.same);
  }
}

function hasChanged(worktree: string, folder: FolderTable): boolean {
  const place = diskPath(worktree, folder.path);
  let index = 0;
  try {
    for (const name of folder.names()) {
      const stats = tryLstat(index === 0 ? place : diskPath(place, name));
      if (!isSameSignature(stats, folder.signature(index))) return true;
      index++;
    }
    return false;
  } catch {
    // The walk meets the same fault and knows what to make of it.
    return true;
  }
}

serve(ROLE, work);
