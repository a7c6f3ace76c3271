import { rm } from "node:fs/promises";
import { pugiHome } from "@pugi/toolkit/storage/home";
import { searchEachCommit } from "../../src/context/history/each-commit.ts";
import type { HistoryMatch } from "../../src/context/history/evidence.ts";
import type { LogEntry } from "../../src/context/history/log/entry.ts";
import { readTimeline } from "../../src/context/history/log/timeline.ts";
import { declaresRevert } from "../../src/context/history/log/titles.ts";
import { searchHistory } from "../../src/context/history/search.ts";
import { isSearched } from "../../src/context/history/text/searched-paths.ts";
import { readChanges } from "../../src/helpers/git/changes.ts";
import type { Repository } from "../../src/helpers/git/repository.ts";
import { git } from "../../src/helpers/git/run.ts";
import { constructedCases, shuffled } from "./constructed-cases.ts";
import { declaredReverts } from "./declared-reverts.ts";
import { type Floor, timeFloor } from "./floors.ts";

export interface Trial {
  kind: string;
  /** Of the match that cites the undone commit; for an ordinary commit, of its best match. */
  strength?: HistoryMatch["strength"];
}

export interface Evaluation {
  trials: Trial[];
  timings: Timing[];
}

export interface Timing {
  /**
   * The state of the cache: `used` holds what the searches of other commits left, and `repeat` has
   * seen this very change. A floor is no search, but work that git must do without a cache.
   */
  kind: "none" | "used" | "repeat" | Floor;
  ms: number;
}

/** A young repository has too little history to alarm on, and would flatter the rate. */
const YOUNG_COMMITS = 200;
const TIMED = { commits: 100, amongNewest: 1000 };
const PROGRAM_SOURCE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|cs|php|[ch](?:c|pp)?)$/;

export async function evaluate(
  repository: Repository,
  { fixes, only }: { fixes: number; only?: string },
): Promise<Evaluation> {
  const head = await git(repository, ["rev-parse", "HEAD"]);
  const { entries } = await readTimeline(repository, head.trim());
  // Timed first, while the heap is as small as it is in a real run.
  const timings = only === "rates" ? [] : await timeRealDiffs(repository, entries);
  if (only === "times") return { trials: [], timings };

  const trials: Trial[] = [];
  for (const cases of [
    constructedCases(repository, entries, fixes),
    declaredReverts(repository, entries),
  ]) {
    for await (const { kind, base, head, undone } of cases) {
      const { hits } = await search(repository, base, head);
      trials.push({ kind, strength: hits.find(({ commit }) => commit === undone)?.strength });
    }
  }
  return { trials: [...trials, ...(await ordinaryCommits(repository, entries))], timings };
}

async function ordinaryCommits(repository: Repository, entries: LogEntry[]): Promise<Trial[]> {
  const trials: Trial[] = [];
  const searched = Math.max(0, entries.length - YOUNG_COMMITS);
  for await (const { entry, hits } of searchEachCommit(repository, entries, searched)) {
    const paths = entry.paths.filter(isSearched);
    if (!hits || paths.length === 0 || declaresRevert(entry.title)) continue;
    const strength = hits[0]?.strength;
    trials.push({ kind: "ordinary", strength });
    if (paths.some((path) => PROGRAM_SOURCE.test(path))) {
      trials.push({ kind: "ordinaryCode", strength });
    }
  }
  return trials;
}

async function timeRealDiffs(repository: Repository, entries: LogEntry[]): Promise<Timing[]> {
  const recent = entries.slice(0, TIMED.amongNewest);
  const eligible = recent.filter(({ parent, paths }) => parent !== "" && paths.some(isSearched));
  const chosen = new Set(shuffled(eligible).slice(0, TIMED.commits));
  const oldestFirst = recent.filter((entry) => chosen.has(entry)).toReversed();
  const timings: Timing[] = [];
  for (const kind of ["used", "repeat", "none"] as const) {
    for (const entry of oldestFirst) {
      if (kind === "none") await rm(pugiHome(), { recursive: true, force: true });
      timings.push({ kind, ms: (await search(repository, entry.parent, entry.commit)).ms });
    }
  }
  for (const { parent, paths } of oldestFirst) {
    for (const kind of ["list", "print"] as const) {
      const ms = await timeFloor(kind, repository, parent, paths.filter(isSearched));
      timings.push({ kind, ms });
    }
  }
  return timings;
}

/** The search as the gate runs it, but never told a commit message. */
async function search(
  repository: Repository,
  base: string,
  head: string,
): Promise<{ hits: HistoryMatch[]; ms: number }> {
  const { files } = await readChanges(repository, { base, head }, { context: 10 });
  const start = performance.now();
  const { hits } = await searchHistory(
    repository,
    { base, files, messages: [] },
    { deadlineMs: 600_000 },
  );
  return { hits, ms: performance.now() - start };
}
