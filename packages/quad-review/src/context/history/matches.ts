import type { FileChange } from "../../helpers/git/changes.ts";
import type { Repository } from "../../helpers/git/repository.ts";
import type { Reversal } from "./compare/reversals.ts";
import type { HistoryMatch, PastCommit } from "./evidence.ts";
import type { LogEntry } from "./log/entry.ts";
import { followFiles, type RelatedCommit } from "./log/follow-files.ts";
import { type PastPatch, readPatches } from "./log/patches.ts";
import { declaresRevert, isTitledAsFix } from "./log/titles.ts";
import { findStaleCopies } from "./stale-copies.ts";
import { strengthOf } from "./strength.ts";
import { addedTests, addsTestCase, droppedTests } from "./test-names.ts";
import { isTest } from "./text/searched-paths.ts";

export interface SearchedChange {
  files: FileChange[];
  /** The change's own commit messages, whole. */
  messages: string[];
}

/** Ranks reversals that come newest first, and adds what else the change says about each. */
export async function toMatches(
  repository: Repository,
  reversals: Reversal[],
  change: SearchedChange,
  timeline: LogEntry[],
): Promise<HistoryMatch[]> {
  if (reversals.length === 0) return [];
  const declaredRevert = change.messages.some(declaresRevert);
  const dropped = droppedTests(change.files);
  const testPaths = new Set(dropped.map(({ file }) => file));
  const editedTests = change.files.filter(({ path }) => testPaths.has(path));
  const whole = await undoneWhole(repository, reversals, change.files, timeline);
  const pastTests = await readPastTests(repository, reversals, editedTests, timeline);

  const hits: HistoryMatch[] = [];
  for (const reversal of reversals.toSorted((a, b) => b.rating.weight - a.rating.weight)) {
    const { entry } = reversal.related;
    const tests = pastTests.get(entry) ?? [];
    const added = new Map(tests.map(({ path, hunks }) => [path, new Set(addedTests(hunks))]));
    const addsTest = tests.some(({ hunks }) => addsTestCase(hunks));
    hits.push({
      strength: whole.has(reversal)
        ? await strengthOf(repository, entry, { messages: change.messages, addsTest })
        : "hint",
      ...toPastCommit(reversal.related),
      ...reversal.excerpt,
      declaredRevert,
      droppedTests: dropped.filter(({ file, name }) => added.get(file)?.has(name)),
    });
  }
  return hits.toSorted((a, b) => rank(b) - rank(a));
}

export function toPastCommit({ entry, names }: RelatedCommit): PastCommit {
  const { commit, pr, title, date } = entry;
  return { commit, pr, title, date, titledAsFix: isTitledAsFix(entry), files: [...names.values()] };
}

/** Strong matches, then hints about fixes, then the rest. */
function rank({ strength, titledAsFix }: HistoryMatch): number {
  return strength === "strong" ? 2 : Number(titledAsFix);
}

async function undoneWhole(
  repository: Repository,
  reversals: Reversal[],
  files: FileChange[],
  timeline: LogEntry[],
): Promise<Set<Reversal>> {
  const doubtful = reversals.filter(
    ({ rating, related }) => rating.extent === "part" && isTitledAsFix(related.entry),
  );
  const paths = new Set(doubtful.map(({ excerpt }) => excerpt.file));
  const stale = await findStaleCopies(
    repository,
    files.filter(({ path }) => paths.has(path)),
    timeline,
  );
  return new Set([
    ...reversals.filter(({ rating }) => rating.extent === "whole"),
    ...doubtful.filter(({ excerpt, related }) => stale.get(excerpt.file)?.has(related.entry)),
  ]);
}

/** What the undone commits did to tests. A test file that the change edits has its name there. */
async function readPastTests(
  repository: Repository,
  reversals: Reversal[],
  editedTests: FileChange[],
  timeline: LogEntry[],
): Promise<Map<LogEntry, PastPatch["files"]>> {
  const followed = new Map(
    followFiles(timeline, editedTests).map(({ entry, names }) => [entry, names]),
  );
  const commits = reversals.flatMap(({ related: { entry }, rating }) => {
    const own =
      rating.extent === "whole" && !isTitledAsFix(entry) ? entry.paths.filter(isTest) : [];
    const names = new Map([
      ...own.map((path) => [path, path] as const),
      ...(followed.get(entry) ?? []),
    ]);
    return names.size > 0 ? [{ entry, names }] : [];
  });

  const byCommit = new Map<LogEntry, PastPatch["files"]>();
  for await (const { related, files } of readPatches(repository, commits)) {
    byCommit.set(related.entry, files);
  }
  return byCommit;
}
