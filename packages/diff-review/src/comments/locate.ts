import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing } from "@pugi/toolkit/errors";
import pMap from "p-map";
import { type FileDiff, WHOLE_REVIEW } from "../changes/file.ts";
import { fileFinder, type FindFile } from "../changes/find.ts";
import { findQuote, followLines, type LineRange, similarity } from "../helpers/diff/follow.ts";
import type { Side } from "../helpers/diff/lines.ts";
import { gitList } from "../helpers/git/run.ts";
import { once, readLinesOrNone, type Project } from "../project.ts";
import type { Anchor } from "./note.ts";
import type { CommentStore, Original } from "./store.ts";
import { originalName, rangeOf, type Thread } from "./thread.ts";

/** Where a thread belongs now. */
export interface ThreadLocation {
  path: string;
  /** Absent when its lines are on neither side. An outdated thread may sit on its removed lines. */
  lines?: LineRange & { side: Side };
  outdated: boolean;
}

export type LocatedThread<Kind extends Thread = Thread> = Kind & { location: ThreadLocation };

/** Git's own threshold for a rename. */
const MIN_SIMILARITY = 0.5;
const PARALLEL_READS = 8;
const SEARCHED_LINES = 8;
const MAX_SEARCHED_LENGTH = 200;

/** Finds threads in the files of a diff, and beyond those in the working files. */
export async function locateThreads<Kind extends Thread>(
  comments: CommentStore,
  threads: Kind[],
  files: FileDiff[] = [],
): Promise<LocatedThread<Kind>[]> {
  const findFile = fileFinder(files.filter(({ repository }) => repository !== undefined));
  // Loaded all at once, the files take one git process.
  const onLines = threads.filter(({ anchor }) => rangeOf(anchor));
  await Promise.all(
    onLines.flatMap(({ anchor }) => findFile(anchor.path, anchor.side)?.load() ?? []),
  );

  const locate = createLocator(comments, findFile);
  const withLocation = async (thread: Kind): Promise<LocatedThread<Kind>> => ({
    ...thread,
    location: await locate(thread.anchor),
  });
  return pMap(threads, withLocation, { concurrency: PARALLEL_READS });
}

function createLocator(
  comments: CommentStore,
  findFile: FindFile,
): (anchor: Anchor) => Promise<ThreadLocation> {
  const { project } = comments;
  const working = once((path) => readLinesOrNone(project, path));
  const statsOf = (path: string) => lstat(join(project.root, path)).catch(ignoreMissing);
  const originals = once((name) => comments.original(name));
  const renames = once(async (name) => findRenamed(await originals(name)));

  async function findRenamed(original?: Original): Promise<string | undefined> {
    if (!original) return undefined;
    let best = { path: "", share: 0 };
    for (const path of await filesSharingLines(project, original.lines)) {
      // A rename sets the change time, so a look-alike that was there all along is no candidate.
      const stats = await statsOf(path);
      if (!stats || stats.ctimeMs < original.time) continue;
      const share = similarity(original.lines, (await working(path)) ?? []);
      if (share > best.share) best = { path, share };
    }
    return best.share >= MIN_SIMILARITY ? best.path : undefined;
  }

  async function currentPath({ path, original, side }: Anchor): Promise<string> {
    const file = findFile(path, side);
    if (file && (file.entry.status !== "deleted" || side === "old")) return file.path;
    return (await working(path)) ? path : ((await renames(original)) ?? path);
  }

  return async (anchor) => {
    if (anchor.path === WHOLE_REVIEW) return { path: WHOLE_REVIEW, outdated: false };
    const path = await currentPath(anchor);
    const file = findFile(path, anchor.side);
    const range = rangeOf(anchor);
    if (!range) return { path, outdated: !file && !(await statsOf(path)) };

    const text = (await file?.load()) ?? { old: [], new: (await working(path)) ?? [] };
    const original = (await originals(anchor.original))?.lines;
    const find = (side: Side): ThreadLocation["lines"] => {
      if (originalName(text[side]) === anchor.original) return { ...range, side };
      const found = original
        ? followLines(range, original, text[side])
        : findQuote(anchor.quote, text[side]);
      return found && { ...found, side };
    };
    const findRemoved = (): ThreadLocation["lines"] => {
      const old = find("old");
      return old && file && isInHunk(file, old.end) ? old : undefined;
    };
    const lines = (anchor.side === "old" && findRemoved()) || find("new");
    return { path, lines: lines ?? findRemoved(), outdated: !lines };
  };
}

function isInHunk(file: FileDiff, oldLine: number): boolean {
  return file.hunks.some(({ start, end }) => start.old <= oldLine && oldLine < end.old);
}

function filesSharingLines(project: Project, lines: string[]): Promise<string[]> {
  const patterns = lines
    .map((line) => line.trim())
    .filter((line) => line !== "" && line.length <= MAX_SEARCHED_LENGTH)
    .toSorted((a, b) => b.length - a.length)
    .slice(0, SEARCHED_LINES);
  if (patterns.length === 0) return Promise.resolve([]);
  const search = ["grep", "--no-index", "--exclude-standard", "--no-color", "-IlzF", "-f", "-"];
  return gitList(project, search, { input: patterns.join("\n"), answers: [1] });
}
