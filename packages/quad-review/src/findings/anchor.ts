import { squeeze } from "@pugi/toolkit/text/format";
import type { DiffFile, DiffRow } from "../change/diff-file.ts";
import type { RawFinding } from "../record/finding.ts";
import { findFile } from "./find-file.ts";
import type { Vote } from "./finding.ts";

export type Anchored = Omit<Vote, "seat" | "model">;

interface Place {
  row: DiffRow;
  hunk: DiffRow[];
  index: number;
  /** The row's text without white space. */
  squeezed: string;
}

interface Places {
  all: Place[];
  /** Removed rows come before the one that is still there. */
  byLine: Map<number | undefined, Place[]>;
}

const ROWS_AROUND = 2;
/** A shorter quote, such as a brace, could be any line. */
const MIN_QUOTE_LENGTH = 4;
/** Models miscount by a few lines, so looking there first spares a pass over the whole file. */
const NEARBY_LINES = 20;

/** A large file can draw thousands of claims. */
const placesByFile = new WeakMap<DiffFile, Places>();

/** Puts a claim on the line that it quotes, because models miscount lines. */
export function anchor(claim: RawFinding, code: DiffFile[]): Anchored {
  const file = findFile(claim, code);
  if (!file) {
    return { ...claim, inDiff: false, code: [], remarks: ["It names no file of this change."] };
  }

  const places = placesIn(file);
  const quote = firstQuotedLine(claim.quote);
  const quoted = quote === undefined ? undefined : nearestWith(quote, places, claim.line);
  const place = quoted ?? places.byLine.get(claim.line)?.at(-1);

  const remarks: string[] = [];
  if (quote !== undefined && !quoted) remarks.push("Its quote is not in the change.");
  else if (!place && claim.line !== undefined) {
    remarks.push("Its line is outside the changed hunks.");
  }

  return {
    ...claim,
    file: file.path,
    line: place?.row.line ?? claim.line,
    inDiff: place !== undefined,
    code: place ? rowsAround(place) : [],
    remarks,
  };
}

function firstQuotedLine(quote?: string): string | undefined {
  const withoutGutter = (line: string) => line.replace(/^\s*(?:\d+ {3}|\d* ?[+-] )/, "");
  const lines = quote?.split("\n").map((line) => squeeze(withoutGutter(line)));
  return lines?.find((line) => line.length >= MIN_QUOTE_LENGTH);
}

function placesIn(file: DiffFile): Places {
  const known = placesByFile.get(file);
  if (known) return known;
  const all = file.hunks.flatMap((hunk) =>
    hunk.map((row, index) => ({ row, hunk, index, squeezed: squeeze(row.text) })),
  );
  const places: Places = { all, byLine: new Map() };
  for (const place of all) {
    const onLine = places.byLine.get(place.row.line);
    if (onLine) onLine.push(place);
    else places.byLine.set(place.row.line, [place]);
  }
  placesByFile.set(file, places);
  return places;
}

function nearestWith(quote: string, { all, byLine }: Places, line = 0): Place | undefined {
  const isQuoted = ({ squeezed }: Place) => squeezed.includes(quote);
  const quotedOn = (number: number) => byLine.get(number)?.findLast(isQuoted);
  for (let offset = 0; offset <= NEARBY_LINES; offset++) {
    const nearby = quotedOn(line + offset) ?? quotedOn(line - offset);
    if (nearby) return nearby;
  }
  const distance = ({ row }: Place) => Math.abs(row.line - line);
  const quoted = all.filter(isQuoted);
  return quoted.toSorted((a, b) => distance(b) - distance(a)).at(-1);
}

function rowsAround({ hunk, index }: Place): DiffRow[] {
  return hunk.slice(Math.max(0, index - ROWS_AROUND), index + ROWS_AROUND + 1);
}
