import { squeeze } from "@pugi/toolkit/text/format";
import type { DiffFile, DiffRow } from "../change/diff-file.ts";
import type { RawFinding } from "../record/finding.ts";
import { findFile } from "./find-file.ts";
import type { Vote } from "./finding.ts";

export type Anchored = Omit<Vote, "seat" | "model">;

interface Location {
  row: DiffRow;
  hunk: DiffRow[];
  index: number;
  /** The row's text without white space. */
  squeezed: string;
}

interface LocationIndex {
  all: Location[];
  /** Removed rows come before the one that is still there. */
  byLine: Map<number | undefined, Location[]>;
}

const ROWS_AROUND = 2;
/** A shorter quote, such as a brace, could be any line. */
const MIN_QUOTE_LENGTH = 4;
/** Models miscount by a few lines, so looking there first spares a pass over the whole file. */
const NEARBY_LINES = 20;

/** A large file can draw thousands of findings. */
const indexes = new WeakMap<DiffFile, LocationIndex>();

/** Puts a finding on the line that it quotes, because models miscount lines. */
export function anchor(finding: RawFinding, code: DiffFile[]): Anchored {
  const file = findFile(finding, code);
  if (!file) {
    return { ...finding, inDiff: false, code: [], remarks: ["It names no file of this change."] };
  }

  const locations = indexOf(file);
  const quote = firstQuotedLine(finding.quote);
  const quoted = quote === undefined ? undefined : nearestWith(quote, locations, finding.line);
  const location = quoted ?? locations.byLine.get(finding.line)?.at(-1);

  const remarks: string[] = [];
  if (quote !== undefined && !quoted) remarks.push("Its quote is not in the change.");
  else if (!location && finding.line !== undefined) {
    remarks.push("Its line is outside the changed hunks.");
  }

  return {
    ...finding,
    file: file.path,
    line: location?.row.line ?? finding.line,
    inDiff: location !== undefined,
    code: location ? rowsAround(location) : [],
    remarks,
  };
}

function firstQuotedLine(quote?: string): string | undefined {
  const withoutGutter = (line: string) => line.replace(/^\s*(?:\d+ {3}|\d* ?[+-] )/, "");
  const lines = quote?.split("\n").map((line) => squeeze(withoutGutter(line)));
  return lines?.find((line) => line.length >= MIN_QUOTE_LENGTH);
}

function indexOf(file: DiffFile): LocationIndex {
  const known = indexes.get(file);
  if (known) return known;
  const all = file.hunks.flatMap((hunk) =>
    hunk.map((row, index) => ({ row, hunk, index, squeezed: squeeze(row.text) })),
  );
  const locations: LocationIndex = { all, byLine: new Map() };
  for (const location of all) {
    const onLine = locations.byLine.get(location.row.line);
    if (onLine) onLine.push(location);
    else locations.byLine.set(location.row.line, [location]);
  }
  indexes.set(file, locations);
  return locations;
}

function nearestWith(
  quote: string,
  { all, byLine }: LocationIndex,
  line = 0,
): Location | undefined {
  const isQuoted = ({ squeezed }: Location) => squeezed.includes(quote);
  const quotedOn = (number: number) => byLine.get(number)?.findLast(isQuoted);
  for (let offset = 0; offset <= NEARBY_LINES; offset++) {
    const nearby = quotedOn(line + offset) ?? quotedOn(line - offset);
    if (nearby) return nearby;
  }
  const distance = ({ row }: Location) => Math.abs(row.line - line);
  const quoted = all.filter(isQuoted);
  return quoted.toSorted((a, b) => distance(b) - distance(a)).at(-1);
}

function rowsAround({ hunk, index }: Location): DiffRow[] {
  return hunk.slice(Math.max(0, index - ROWS_AROUND), index + ROWS_AROUND + 1);
}
