import { availableParallelism } from "node:os";
import pMap from "p-map";
import type { Repository } from "../../../helpers/git/repository.ts";
import { gitRecords, SEPARATOR } from "./git-records.ts";
import { loadEntries, saveEntries } from "./timeline-cache.ts";
import { readTitle, type Title } from "./titles.ts";

/** A commit, and the files in which it differs from its first parent. */
export interface LogEntry extends Title {
  commit: string;
  /** Empty for a first commit, and for the boundary of a shallow clone. */
  parent: string;
  date: string;
  paths: string[];
  /** Those of the paths that it added. */
  created?: string[];
  /** For each file that it renamed, the new path and the old. */
  renames?: [string, string][];
}

export interface Timeline {
  /** Newest first. */
  entries: LogEntry[];
  /** False when the deadline came before the oldest commit. */
  isComplete: boolean;
}

/** Reading fewer commits than this again is quicker than writing the cache. */
const WORTH_SAVING = 200;
/** Git compares trees on one core, so a long history is shared out among several processes. */
const COMMITS_PER_CALL = 1000;
const MAX_PARALLEL_CALLS = 4;
/** Most runs lack only the newest few commits, which one call finds and describes. */
const NEWEST = ["--first-parent", `-${WORTH_SAVING}`];
const LISTED = ["--no-walk=unsorted", "--stdin"];
const LOG = [
  "log",
  "--diff-merges=first-parent",
  "--name-status",
  "-M",
  "-l5000",
  "-z",
  `--format=${SEPARATOR}%b%x00%H%x00%P%x00%cs%x00%s`,
];

/**
 * The first-parent history of `tip`, as far as it could be read before the deadline.
 * A commit never changes, so git is asked only about those that no earlier run has seen.
 */
export async function readTimeline(
  repository: Repository,
  tip: string,
  deadline?: AbortSignal,
): Promise<Timeline> {
  if (repository.isShallow) {
    // The boundary moves with each fetch, and its commit only seems to have added every file.
    const { entries, isComplete } = await walk(repository, tip, new Map(), deadline);
    return { entries: entries.filter((entry) => entry.parent !== ""), isComplete };
  }
  const known = await loadEntries(repository);
  const cached = known.size;
  const timeline = await walk(repository, tip, known, deadline);
  if (known.size - cached >= WORTH_SAVING) await saveEntries(repository, known);
  return timeline;
}

async function walk(
  repository: Repository,
  tip: string,
  known: Map<string, LogEntry>,
  deadline?: AbortSignal,
): Promise<Timeline> {
  async function describe(selection: string[], input?: string): Promise<void> {
    const args = [...LOG, ...selection, "--"];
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

function parseEntry(record: Buffer): LogEntry {
  // A part of a string keeps all of it in memory, so the long body is decoded apart from the rest.
  const bodyEnd = record.indexOf(0);
  const body = record.toString("utf8", 0, bodyEnd);
  const rest = record.toString("utf8", bodyEnd + 1);
  const [commit = "", parents = "", date = "", subject = "", ...fields] = rest.split("\0");
  const [parent = ""] = parents.split(" ");
  const entry: LogEntry = { commit, parent, date, ...readTitle(subject, body), paths: [] };
  for (let index = 0; index < fields.length - 1; index += 2) {
    const [status = "", path = "", renamedTo = ""] = fields.slice(index, index + 3);
    if (status.includes("R")) {
      entry.paths.push(renamedTo);
      (entry.renames ??= []).push([renamedTo, path]);
      index++;
    } else {
      entry.paths.push(path);
      if (status.includes("A")) (entry.created ??= []).push(path);
    }
  }
  return entry;
}
