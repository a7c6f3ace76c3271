import { readChanges } from "../../helpers/git/changes.ts";
import type { Repository } from "../../helpers/git/repository.ts";
import { git } from "../../helpers/git/run.ts";
import { type Reversal, ReversalFinder } from "./compare/reversals.ts";
import type { HistoryMatch } from "./evidence.ts";
import type { LogEntry } from "./log/entry.ts";
import type { RelatedCommit } from "./log/follow-files.ts";
import { readPatches } from "./log/patches.ts";
import { toMatches } from "./matches.ts";
import { type Patch, type Patches, toPatches } from "./text/edits.ts";
import { isSearched } from "./text/searched-paths.ts";

export interface SearchedCommit {
  entry: LogEntry;
  /** What it undid, best first. `undefined` for a commit that is only history to the others. */
  hits?: HistoryMatch[];
  /** The share of the work that is done. */
  progress: number;
}

/** What has been done to one file so far, oldest first. */
type Past = { entry: LogEntry; order: number; pathThen: string; patch: Patch }[];

/**
 * Compares each of the newest `count` commits with those before it, as a search from its parent
 * would. Going forward through time reads each patch once, where a search for each would read most
 * of them hundreds of times. A commit to no searched file is passed over.
 */
export async function* searchEachCommit(
  repository: Repository,
  entries: LogEntry[],
  count: number,
): AsyncGenerator<SearchedCommit> {
  const searched = new Set(entries.slice(0, count));
  const commits = neededCommits(entries, searched).toReversed();
  const pasts = new Map<string, Past>();
  let order = 0;
  for await (const { related, files } of readPatches(repository, commits)) {
    const { entry } = related;
    const renamed = entry.renames?.map(([path, oldPath]) => [path, pasts.get(oldPath)] as const);
    for (const [path, past = []] of renamed ?? []) pasts.set(path, [...past]);

    const patches = toPatches(files);
    const change = new Map([...patches].filter(([path]) => isSearched(path)));
    const reversals = searched.has(entry) ? findReversals(change, pasts) : undefined;
    for (const [path, patch] of patches) {
      const past = pasts.get(path) ?? [];
      past.push({ entry, order, pathThen: path, patch });
      pasts.set(path, past);
    }
    const hits = reversals && (await matchesOf(repository, entry, reversals, entries));
    yield { entry, hits, progress: ++order / commits.length };
  }
}

/** The searched entries, and every earlier one that touched their files under any name. */
function neededCommits(entries: LogEntry[], searched: Set<LogEntry>): RelatedCommit[] {
  const needed = new Set<string>();
  return entries.flatMap((entry) => {
    const paths = entry.paths.filter(
      (path) => needed.has(path) || (searched.has(entry) && isSearched(path)),
    );
    for (const path of paths) needed.add(path);
    for (const [path, oldPath] of entry.renames ?? []) {
      if (needed.has(path)) needed.add(oldPath);
    }
    return paths.length === 0 ? [] : [{ entry, names: new Map(paths.map((path) => [path, path])) }];
  });
}

function findReversals(change: Patches, pasts: Map<string, Past>): Reversal[] {
  const suspects = new Map<LogEntry, RelatedCommit & { order: number; patches: Patches }>();
  for (const path of change.keys()) {
    for (const { entry, order, pathThen, patch } of pasts.get(path) ?? []) {
      const suspect = suspects.get(entry) ?? { entry, order, names: new Map(), patches: new Map() };
      suspect.names.set(pathThen, path);
      suspect.patches.set(path, patch);
      suspects.set(entry, suspect);
    }
  }
  const finder = new ReversalFinder(change);
  return [...suspects.values()]
    .toSorted((a, b) => b.order - a.order)
    .flatMap((suspect) => finder.find(suspect, suspect.patches) ?? []);
}

async function matchesOf(
  repository: Repository,
  entry: LogEntry,
  reversals: Reversal[],
  entries: LogEntry[],
): Promise<HistoryMatch[]> {
  if (reversals.length === 0) return [];
  const [{ files }, message] = await Promise.all([
    readChanges(repository, { base: entry.parent, head: entry.commit }),
    git(repository, ["log", "-1", "--format=%B", entry.commit, "--"]),
  ]);
  const earlier = entries.slice(entries.indexOf(entry) + 1);
  return toMatches(repository, reversals, { files, messages: [message] }, earlier);
}
