import { createHash } from "node:crypto";
import { posix } from "node:path";
import { applyPatch, type StructuredPatch, structuredPatch } from "diff";
import type { LogEntry } from "../../src/context/history/log/entry.ts";
import { isTitledAsFix } from "../../src/context/history/log/titles.ts";
import { isSearched } from "../../src/context/history/text/searched-paths.ts";
import type { Repository } from "../../src/helpers/git/repository.ts";
import { readTextAt, revertText, type Texts, writeTree } from "./workbench.ts";

/** A change from `base` to `head`, for which the search should cite `undone`. */
export interface Case {
  kind: string;
  base: string;
  head: string;
  undone: string;
}

/** A file that a fix modified, before and after it. */
interface FixedFile {
  path: string;
  broken: string;
  fixed: string;
}

const DAY = 24 * 60 * 60 * 1000;
const EARLIEST = 180 * DAY;
const LATEST = 3 * 365 * DAY;

/** Undoes fixes half a year to three years later, until `wanted` of each family are made. */
export async function* constructedCases(
  repository: Repository,
  timeline: LogEntry[],
  wanted: number,
): AsyncGenerator<Case> {
  const made = { exact: 0, drifted: 0 };
  for (const fix of shuffled(timeline.filter(isTitledAsFix))) {
    if (made.exact >= wanted && made.drifted >= wanted) return;
    const later = shuffled(commitsLongAfter(timeline, fix), fix.commit);
    const base = later[0]?.commit;
    const files = base === undefined ? [] : await fixedFiles(repository, fix);
    if (base === undefined || files.length === 0) continue;

    const exact = await reverseApply(repository, base, files);
    if (exact && made.exact < wanted) {
      made.exact++;
      for (const [kind, texts] of Object.entries(disguises(exact, files))) {
        yield { kind, base, head: await writeTree(repository, base, texts), undone: fix.commit };
      }
      for (const [kind, weaken] of Object.entries({ partial: largestHunk, reworded: reword })) {
        const texts = await reverseApply(repository, base, weaken(files));
        if (!texts?.size) continue;
        yield { kind, base, head: await writeTree(repository, base, texts), undone: fix.commit };
      }
      const embedded = await embed(repository, later, files);
      if (embedded) yield { kind: "embedded", ...embedded, undone: fix.commit };
    }
    if (!exact && made.drifted < wanted) {
      const forced = await forceRevert(repository, base, files);
      if (!forced) continue;
      if (forced.kind === "drifted") made.drifted++;
      yield { ...forced, base, undone: fix.commit };
    }
  }
}

/** The same order on every run, and one that has nothing to do with the commits' content. */
export function shuffled(entries: LogEntry[], seed = ""): LogEntry[] {
  return entries
    .map((entry) => ({
      entry,
      key: createHash("sha1")
        .update(seed + entry.commit)
        .digest("hex"),
    }))
    .toSorted((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ entry }) => entry);
}

function commitsLongAfter(timeline: LogEntry[], fix: LogEntry): LogEntry[] {
  return timeline.slice(0, timeline.indexOf(fix)).filter(({ date }) => {
    const age = Date.parse(date) - Date.parse(fix.date);
    return age >= EARLIEST && age <= LATEST;
  });
}

async function fixedFiles(repository: Repository, fix: LogEntry): Promise<FixedFile[]> {
  const files: FixedFile[] = [];
  for (const path of fix.paths.filter(isSearched)) {
    const broken = await readTextAt(repository, fix.parent, path);
    const fixed = await readTextAt(repository, fix.commit, path);
    if (broken === undefined || fixed === undefined || fixed.includes("\0")) continue;
    if (broken !== fixed) files.push({ path, broken, fixed });
  }
  return files;
}

/** The files without the fix, if its patch still applies in reverse with three lines of context. */
async function reverseApply(
  repository: Repository,
  commit: string,
  files: FixedFile[],
): Promise<Map<string, string> | undefined> {
  const texts = new Map<string, string>();
  for (const file of files) {
    const now = await readTextAt(repository, commit, file.path);
    const text = now !== undefined && applyPatch(now, reversalOf(file));
    if (text === false) return undefined;
    texts.set(file.path, text);
  }
  return texts;
}

function disguises(exact: Map<string, string>, files: FixedFile[]): Record<string, Texts> {
  const rewritten = (rewrite: (text: string) => string): Texts =>
    new Map([...exact].map(([path, text]) => [path, rewrite(text)]));
  const renamed = [...exact].flatMap(([path, text]): [string, string | null][] => [
    [path, null],
    [posix.join(posix.dirname(path), "moved", posix.basename(path)), text],
  ]);
  return {
    exact,
    reindented: rewritten((text) => text.replace(/^[ \t]+/gm, "$&$&")),
    rewrapped: rewritten((text) => text.replace(/^([ \t]*)(\w[^#/'"`\n]{20,}?,) /gm, "$1$2\n$1  ")),
    renamed: new Map(renamed),
    stale: new Map(files.map(({ path, broken }) => [path, broken])),
  };
}

/** The fix's largest hunk alone, if it has several. */
function largestHunk(files: FixedFile[]): FixedFile[] {
  const hunks = files.flatMap((file) => {
    const patch = reversalOf(file);
    return patch.hunks.map((hunk) => ({
      file,
      patch: { ...patch, hunks: [hunk] },
      size: hunk.lines.length,
    }));
  });
  const [largest, second] = hunks.toSorted((a, b) => b.size - a.size);
  if (!largest || !second) return [];
  return [{ ...largest.file, broken: applyPatch(largest.file.fixed, largest.patch) || "" }];
}

/** The old code with one name changed in each line that comes back, if any line does. */
function reword(files: FixedFile[]): FixedFile[] {
  const reworded = files.map((file) => {
    const kept = new Set(file.fixed.split("\n"));
    const lines = file.broken.split("\n");
    const broken = lines.map((line) =>
      kept.has(line) ? line : line.replace(/\w{4,}(?=\W*$)/, "$&2"),
    );
    return { ...file, broken: broken.join("\n") };
  });
  return reworded.some(({ broken }, index) => broken !== files[index]?.broken) ? reworded : [];
}

function reversalOf({ path, broken, fixed }: FixedFile): StructuredPatch {
  return structuredPatch(path, path, fixed, broken, "", "", { context: 3 });
}

/** The reversal added to a real commit that edits one of the same files. */
async function embed(
  repository: Repository,
  later: LogEntry[],
  files: FixedFile[],
): Promise<Pick<Case, "base" | "head"> | undefined> {
  const host = later.find(({ paths }) => files.some(({ path }) => paths.includes(path)));
  if (!host || !(await reverseApply(repository, host.parent, files))) return undefined;
  const texts = await reverseApply(repository, host.commit, files);
  return texts && { base: host.parent, head: await writeTree(repository, host.commit, texts) };
}

async function forceRevert(
  repository: Repository,
  base: string,
  files: FixedFile[],
): Promise<Pick<Case, "kind" | "head"> | undefined> {
  const texts: Texts = new Map();
  let kind = "shifted";
  for (const { path, broken, fixed } of files) {
    const now = await readTextAt(repository, base, path);
    if (now === undefined) return undefined;
    const { text, conflicts } = await revertText(repository, { now, fixed, broken });
    if (conflicts) kind = "drifted";
    if (text !== now) texts.set(path, text);
  }
  return texts.size === 0 ? undefined : { kind, head: await writeTree(repository, base, texts) };
}
