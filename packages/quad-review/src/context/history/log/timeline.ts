import { availableParallelism } from "node:os";
import pMap from "p-map";
import { beforeDeadline, gitRecords } from "../../../change/git-records.ts";
import { prefetchTrees } from "../../../change/partial-clone.ts";
import type { Repository } from "../../../helpers/git/repository.ts";
import { entryFormat, type LogEntry, parseEntry } from "./entry.ts";
import { detectRenames, possibleRenames } from "./renames.ts";
import { loadEntries, saveEntries } from "./timeline-cache.ts";

export interface Timeline {
  /** Newest first. */
  entries: LogEntry[];
  /** False when the deadline came before the oldest commit. */
  isComplete: boolean;
}

interface TimelineOptions {
  /** The files whose renames must be known. By default, all. */
  follow?: string[];
  deadline?: AbortSignal;
}

/** Reading fewer commits than this again is quicker than writing the cache. */
const WORTH_SAVING = 200;
/** Git compares trees on one core, so a long history is shared out among several processes. */
const COMMITS_PER_CALL = 1000;
const MAX_PARALLEL_CALLS = 4;
/** Most runs lack only the newest few commits, which one call finds and describes. */
const NEWEST = ["--first-parent", `-${WORTH_SAVING}`];
const LISTED = ["--no-walk=unsorted", "--stdin"];

/**
 * The first-parent history of `tip`, as far as it could be read before the deadline.
 * A commit never changes, so git is asked only about those that no earlier run has seen.
 */
export async function readTimeline(
  repository: Repository,
  tip: string,
  { follow, deadline }: TimelineOptions = {},
): Promise<Timeline> {
  // The boundary of a shallow clone moves with each fetch, so nothing is cached there.
  const known = repository.isShallow ? new Map<string, LogEntry>() : await loadEntries(repository);
  const cached = known.size;
  if (!known.has(tip)) {
    await beforeDeadline(repository, deadline, (timed) => prefetchTrees(timed, tip));
  }
  const { entries, isComplete } = await walk(repository, tip, known, deadline);
  const unsure = possibleRenames(entries, follow);
  await detectRenames(repository, unsure, deadline);

  const isWorthSaving = known.size - cached >= WORTH_SAVING || (cached > 0 && unsure.length > 0);
  if (isWorthSaving && !repository.isShallow) await saveEntries(repository, known);
  return {
    // The commit at that boundary only seems to have added every file.
    entries: repository.isShallow ? entries.filter(({ parent }) => parent !== "") : entries,
    isComplete: isComplete && unsure.every((entry) => !entry.maybeRenamed),
  };
}

async function walk(
  repository: Repository,
  tip: string,
  known: Map<string, LogEntry>,
  deadline?: AbortSignal,
): Promise<Timeline> {
  async function describe(selection: string[], input?: string): Promise<void> {
    const args = ["log", ...entryFormat("-M100%"), ...selection, "--"];
    for await (const record of gitRecords(repository, args, { input, deadline })) {
      if (record.length === 0) continue;
      const entry = parseEntry(record);
      known.set(entry.commit, entry);
      if (known.has(entry.parent)) break;
    }
  }

  async function learn(commit: string): Promise<LogEntry | undefined> {
    if (commit === tip) await describe([...NEWEST, tip]);
    else {
      const batches = unknownCommits(repository, commit, known, deadline);
      await pMap(batches, (batch) => describe(LISTED, `${batch.join("\n")}\n`), {
        concurrency: Math.min(availableParallelism(), MAX_PARALLEL_CALLS),
      });
    }
    return known.get(commit);
  }

  const entries: LogEntry[] = [];
  let next = tip;
  while (next !== "") {
    const entry = known.get(next) ?? (await learn(next));
    if (!entry) break;
    entries.push(entry);
    next = entry.parent;
  }
  return { entries, isComplete: next === "" };
}

/** The ids from `tip` back to the first that is known, in batches. */
async function* unknownCommits(
  repository: Repository,
  tip: string,
  known: Map<string, LogEntry>,
  deadline?: AbortSignal,
): AsyncGenerator<string[]> {
  const args = ["rev-list", "--first-parent", tip, "--"];
  const batch: string[] = [];
  for await (const line of gitRecords(repository, args, { deadline, separator: "\n" })) {
    const commit = line.toString();
    if (commit === "" || known.has(commit)) break;
    batch.push(commit);
    if (batch.length === COMMITS_PER_CALL) yield batch.splice(0);
  }
  if (batch.length > 0) yield batch;
}
