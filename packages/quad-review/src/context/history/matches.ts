import type { FileChange } from "../../helpers/git/changes.ts";
import type { GitContext } from "../../helpers/git/run.ts";
import type { Reversal } from "./compare/reversals.ts";
import type { HistoryMatch, PastCommit } from "./evidence.ts";
import type { LogEntry } from "./log/entry.ts";
import { followFiles, type RelatedCommit } from "./log/follow-files.ts";
import { readPatches } from "./log/patches.ts";
import { declaresRevert, isTitledAsFix } from "./log/titles.ts";
import { addedTests, droppedTests } from "./test-names.ts";

export interface SearchedChange {
  files: FileChange[];
  /** The change's own commit messages, whole. */
  messages: string[];
}

/** Ranks reversals that come newest first, and adds what else the change says about each. */
export async function toMatches(
  context: GitContext,
  reversals: Reversal[],
  change: SearchedChange,
  timeline: LogEntry[],
): Promise<HistoryMatch[]> {
  if (reversals.length === 0) return [];
  const declaredRevert = change.messages.some(declaresRevert);
  const tests = await droppedTestsByCommit(context, reversals, change.files, timeline);
  const hits = reversals
    .toSorted((a, b) => b.rating.weight - a.rating.weight)
    .map(({ related, rating, excerpt }) => ({
      strength: rating.strength,
      ...toPastCommit(related),
      ...excerpt,
      declaredRevert,
      droppedTests: tests.get(related.entry) ?? [],
    }));
  return hits.toSorted((a, b) => rank(b) - rank(a));
}

export function toPastCommit({ entry, names }: RelatedCommit): PastCommit {
  const { commit, pr, title, date } = entry;
  return { commit, pr, title, date, titledAsFix: isTitledAsFix(entry), files: [...names.values()] };
}

/** Strong hits, then hints about fixes, then the rest. */
function rank({ strength, titledAsFix }: HistoryMatch): number {
  return Number(strength === "strong") + Number(titledAsFix);
}

async function droppedTestsByCommit(
  context: GitContext,
  reversals: Reversal[],
  files: FileChange[],
  timeline: LogEntry[],
): Promise<Map<LogEntry, HistoryMatch["droppedTests"]>> {
  const dropped = droppedTests(files);
  const testPaths = new Set(dropped.map(({ file }) => file));
  const undone = new Set(reversals.map(({ related }) => related.entry));
  const commits = followFiles(
    timeline,
    files.filter(({ path }) => testPaths.has(path)),
  );

  const byCommit = new Map<LogEntry, HistoryMatch["droppedTests"]>();
  for await (const past of readPatches(
    context,
    commits.filter(({ entry }) => undone.has(entry)),
  )) {
    const added = new Map(past.files.map(({ path, hunks }) => [path, new Set(addedTests(hunks))]));
    byCommit.set(
      past.related.entry,
      dropped.filter(({ file, name }) => added.get(file)?.has(name)),
    );
  }
  return byCommit;
}
