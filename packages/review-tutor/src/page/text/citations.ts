import type { CodeLocation } from "../../change/input.ts";

export interface Citation {
  start: number;
  end: number;
  place: CodeLocation;
}

const LINE_REFERENCE = /:L?(\d{1,9})(?:[-–]L?(\d{1,9}))?( \(old\))?/g;
/** Not every letter: Chinese and Japanese put no space before a path. */
const PATH_CHARACTER = /[\p{Script=Latin}\d_./-]/u;
const MAX_PATH_LENGTH = 300;

/** Each path under its full name, and under each shorter ending that no other path shares. */
export function namesOf(paths: string[]): Map<string, string | undefined> {
  const names = new Map<string, string | undefined>();
  for (const path of paths) {
    for (const { index } of path.matchAll(/\//g)) {
      const ending = path.slice(index + 1);
      names.set(ending, names.has(ending) ? undefined : path);
    }
  }
  for (const path of paths) names.set(path, path);
  return names;
}

/** The `file:line` references to files of the change. A name may hold spaces, so the longest wins. */
export function findCitations(text: string, names: ReturnType<typeof namesOf>): Citation[] {
  const citations: Citation[] = [];
  for (const { 0: reference, 1: first, 2: last = first, 3: old, index } of text.matchAll(
    LINE_REFERENCE,
  )) {
    const earliest = Math.max(citations.at(-1)?.end ?? 0, index - MAX_PATH_LENGTH);
    for (let start = earliest; start < index; start++) {
      if (PATH_CHARACTER.test(text.charAt(start - 1))) continue;
      const path = names.get(text.slice(start, index).replace(/^\.\//, ""));
      if (path === undefined) continue;
      const lines = { side: old ? "old" : "new", start: Number(first), end: Number(last) } as const;
      citations.push({ start, end: index + reference.length, place: { path, lines } });
      break;
    }
  }
  return citations;
}

/** The id that a place has in an export, where links must work without a script. */
export function anchorOf({ path, lines }: CodeLocation): string {
  return encodeURIComponent(lines ? `${path}:${lines.side}:${lines.start}` : path);
}
