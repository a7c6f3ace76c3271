import { squeeze } from "@pugi/host/text/squeeze";
import type { Code, Row } from "../change/code.ts";
import type { Claim, Vote } from "./finding.ts";

export type Anchored = Omit<Vote, "seat" | "model">;

interface Place {
  row: Row;
  hunk: Row[];
  index: number;
  /** The row's text without white space. */
  squeezed: string;
}

interface Places {
  all: Place[];
  /** Of a removed row and its replacement, this has the one that is still there. */
  byLine: Map<number | undefined, Place>;
}

const ROWS_AROUND = 2;
/** A shorter quote, such as a brace, could be any line. */
const MIN_QUOTE_LENGTH = 4;

/** A large file can draw thousands of claims. */
const placesByFile = new WeakMap<Code, Places>();

/** Puts a claim on the line that it quotes, because models miscount lines. */
export function anchor(claim: Claim, code: Code[]): Anchored {
  const file = findFile(claim, code);
  if (!file) {
    return { ...claim, inDiff: false, code: [], remarks: ["It names no file of this change."] };
  }

  const places = placesIn(file);
  const quote = firstQuotedLine(claim.quote);
  const quoted = quote === undefined ? undefined : nearestWith(quote, places, claim.line);
  const place = quoted ?? places.byLine.get(claim.line);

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

/** The file that a claim means, though the model wrote `./a.ts`, `b/a.ts` or left folders out. */
export function findFile({ file }: Claim, code: Code[]): Code | undefined {
  if (file === undefined) return undefined;
  const exact = code.find(({ path }) => path === file);
  if (exact) return exact;
  const name = file.replace(/^(?:\.|a|b)\//, "");
  const matches = code.filter(({ path }) => path === name || path.endsWith(`/${name}`));
  return matches.length === 1 ? matches[0] : matches.find(({ path }) => path === name);
}

function firstQuotedLine(quote?: string): string | undefined {
  const withoutGutter = (line: string) => line.replace(/^\s*(?:\d+ {3}|\d* ?[+-] )/, "");
  const lines = quote?.split("\n").map((line) => squeeze(withoutGutter(line)));
  return lines?.find((line) => line.length >= MIN_QUOTE_LENGTH);
}

function placesIn(file: Code): Places {
  const known = placesByFile.get(file);
  if (known) return known;
  const all = file.hunks.flatMap((hunk) =>
    hunk.map((row, index) => ({ row, hunk, index, squeezed: squeeze(row.text) })),
  );
  const places = { all, byLine: new Map(all.map((place) => [place.row.line, place])) };
  placesByFile.set(file, places);
  return places;
}

function nearestWith(quote: string, { all, byLine }: Places, line = 0): Place | undefined {
  const named = byLine.get(line);
  if (named?.squeezed.includes(quote)) return named;
  const distance = ({ row }: Place) => Math.abs(row.line - line);
  const quoted = all.filter(({ squeezed }) => squeezed.includes(quote));
  return quoted.toSorted((a, b) => distance(b) - distance(a)).at(-1);
}

function rowsAround({ hunk, index }: Place): Row[] {
  return hunk.slice(Math.max(0, index - ROWS_AROUND), index + ROWS_AROUND + 1);
}
