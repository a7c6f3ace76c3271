// The ways in which models write a file and its lines.

import { type FileNames, findFile, type NamedFile } from "./file-names.ts";
import type { CodeLocation } from "./input.ts";

export interface Citation {
  /** Where it stands in the text. */
  start: number;
  end: number;
  location: CodeLocation;
}

/** A citation that has its file but not yet its side, which may be marked after a whole list. */
interface Mention {
  start: number;
  end: number;
  file: NamedFile;
  first: number;
  last: number;
}

/** `12`, `L12-L14`, `12–14`, or `12:5` with a column. */
const RANGE = String.raw`L?(\d{1,9})(?:[:C]\d+)?(?:(?: ?[-–—] ?| to |\.\.)L?(\d{1,9})(?:C\d+)?)?`;
/** `a.ts:12`, `a.ts#L12`, `a.ts, line 12` and `a.ts (lines 12-14)`. */
const AFTER_PATH = new RegExp(
  String.raw`(?::|#(?=L)|,? \(?(?:(?:at |on )?lines? |(?=L\d)))${RANGE}`,
  "gi",
);
/** `lines 12-14 of a.ts`. */
const BEFORE_PATH = new RegExp(String.raw`\blines? ${RANGE} (?:of|in) ([\w./\\-]*\w)`, "gi");
/** `line 12`, unless it goes on to name a file. */
const NO_PATH = new RegExp(String.raw`\blines? ${RANGE}(?![\d–—-]| (?:of|in|to) )`, "gi");
/** The second number of `a.ts:12, 40`. */
const NEXT_IN_LIST = new RegExp(
  String.raw`(, ?|,? and | ?/ ?):?${RANGE}(?![\d%]|[.,]\d|[a-z])`,
  "y",
);
/** `(old)` and `(removed lines)`, but not a remark such as `(removed on logout)`. */
const OLD_AFTER =
  /\)? ?[([](?:old|removed|deleted)(?: (?:lines?|side|code|version|number\w*))*[)\],;]|,? old(?=\))/iy;
const OLD_BEFORE = /\bold $/i;
/** Not every letter: Chinese and Japanese put no space before a path. */
const PATH_CHARACTER = /[\p{Script=Latin}\d_./\\-]/u;
const MAX_PATH_LENGTH = 300;

/** In the order of the text, and never overlapping. `about` is the file that a bare "line 12" is in. */
export function findCitations(text: string, names: FileNames, about?: string): Citation[] {
  const citations: Citation[] = [];
  let previous: NamedFile | undefined;
  const matches = [AFTER_PATH, BEFORE_PATH, NO_PATH].flatMap((form) => {
    return [...text.matchAll(form)].map((match) => ({ form, match }));
  });
  for (const { form, match } of matches.sort((one, other) => one.match.index - other.match.index)) {
    const earliest = citations.at(-1)?.end ?? 0;
    if (match.index < earliest) continue;
    const named =
      form === NO_PATH
        ? ownFile(match, about, previous)
        : fileOf(match, text, earliest, names, previous);
    if (!named) continue;
    previous = named.file;
    const end = match.index + match[0].length;
    const list = listFrom({ ...named, end, ...rangeOf(match[1], match[2]) }, text);
    citations.push(...withSide(list, text));
  }
  return citations;
}

/** The place that a whole string names, such as a link's address. It may be just a file. */
export function parseLocation(text: string, names: FileNames): CodeLocation | undefined {
  const file = findFile(text, names);
  return file ? { path: file.path } : findCitations(text, names)[0]?.location;
}

/** A name may hold spaces, so the longest wins. A bare `:40` goes on with the file last cited. */
function fileOf(
  { 0: written, 3: nameAfter, index }: RegExpExecArray,
  text: string,
  earliest: number,
  names: FileNames,
  previous: NamedFile | undefined,
): Pick<Mention, "file" | "start"> | undefined {
  if (nameAfter !== undefined) {
    const file = findFile(nameAfter, names);
    return file && { file, start: index };
  }
  for (let start = Math.max(earliest, index - MAX_PATH_LENGTH); start < index; start++) {
    if (PATH_CHARACTER.test(text.charAt(start - 1))) continue;
    const name = text.slice(start, index);
    const file = findFile(name, names);
    // Once a file has been cited in full, the end of its path means that file and no namesake.
    const path = previous?.path ?? "";
    if (file?.path !== name && path.endsWith(`/${name}`)) return { file: { path }, start };
    if (file) return { file, start };
  }
  const isBare = written.startsWith(":") && /[ (]/.test(text.charAt(index - 1));
  return isBare && previous ? { file: previous, start: index } : undefined;
}

/** Once the text has cited another file, a bare line could be in either. */
function ownFile(
  { index }: RegExpExecArray,
  about: string | undefined,
  previous: NamedFile | undefined,
): Pick<Mention, "file" | "start"> | undefined {
  if (about === undefined || (previous && previous.path !== about)) return undefined;
  return { file: { path: about }, start: index };
}

function listFrom(first: Mention, text: string): Mention[] {
  const list = [first];
  for (let last = first; ;) {
    const match = matchAt(NEXT_IN_LIST, text, last.end);
    if (!match) return list;
    const [written, separator = "", from, to] = match;
    const range = rangeOf(from, to);
    const end = last.end + written.length;
    // In "a.ts:12, 3 times" and "a.ts:12 and 100 requests" the number is no line.
    const isBeforeWord = /^ \p{L}/u.test(text.slice(end, end + 2));
    if (isBeforeWord && (range.first <= last.last || separator.includes("and"))) return list;
    last = { file: first.file, start: last.end + separator.length, end, ...range };
    list.push(last);
  }
}

function withSide(list: Mention[], text: string): Citation[] {
  const [start, end] = [list[0]?.start ?? 0, list.at(-1)?.end ?? 0];
  const isMarkedOld =
    matchAt(OLD_AFTER, text, end) !== null ||
    OLD_BEFORE.test(text.slice(Math.max(0, start - 5), start));
  return list.map(({ file, first, last, ...span }) => {
    const side = isMarkedOld || file.isOldName ? "old" : "new";
    return { ...span, location: { path: file.path, lines: { side, start: first, end: last } } };
  });
}

function rangeOf(from = "", to = from): Pick<Mention, "first" | "last"> {
  const first = Math.max(1, Number(from));
  return { first, last: Math.max(first, Number(to)) };
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}
