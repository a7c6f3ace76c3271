// Generated copy of packages/helpers/src/diff/follow.ts. Edit that file and run `pnpm sync`.
/** Lines counted from 1, both ends included. */
export interface LineRange {
  start: number;
  end: number;
}

interface Text {
  lines: string[];
  /** Where each line stands, counted from 0. */
  indexes: Map<string, number[]>;
}

/** The distance to each distinct line above and below a range. */
type Surroundings = [above: Map<string, number>, below: Map<string, number>];

const WINDOW = 20;
/** Code belongs to what stands above it, so the lines below say less about which copy this is. */
const WEIGHTS = [1, 0.25];
const MIN_SHARE_OF_CONTEXT = 0.15;
/** A line this long is taken to be the same line wherever it turns up. */
const DISTINCTIVE_LENGTH = 24;

const texts = new WeakMap<string[], Text>();

/**
 * Where some lines of `original` stand in `current`, or `undefined` when they were edited or
 * removed. Indentation and line endings do not count. Of several copies, the one with the most
 * similar surroundings is taken, unless it is more like another copy that the original had.
 */
export function followLines(
  range: LineRange,
  original: string[],
  current: string[],
): LineRange | undefined {
  const [before, after] = [indexed(original), indexed(current)];
  const from = range.start - 1;
  const quote = before.lines.slice(from, range.end);
  const around = (text: Text, at: number): Surroundings => surroundings(text, at, quote.length);

  const own = around(before, from);
  const candidates = occurrences(after, quote);
  const [best] = candidates
    .map((at) => ({ at, score: contextScore(before, own, around(after, at)) }))
    .toSorted((a, b) => b.score - a.score || Math.abs(a.at - from) - Math.abs(b.at - from));
  if (!best) return undefined;

  const found = around(after, best.at);
  const otherCopies = occurrences(before, quote).filter((at) => at !== from);
  if (otherCopies.some((at) => contextScore(before, around(before, at), found) > best.score)) {
    return undefined;
  }

  const keptContext = best.score > MIN_SHARE_OF_CONTEXT * contextScore(before, own, own);
  const isOnlyCopy = otherCopies.length === 0 && candidates.length === 1;
  const isDistinctive = quote.join("").length >= DISTINCTIVE_LENGTH;
  const isSame =
    keptContext || (isOnlyCopy && (isDistinctive || keepsOrder(before, from, after, best.at)));
  return isSame ? { start: best.at + 1, end: best.at + quote.length } : undefined;
}

/** As `followLines`, for when only the lines themselves were kept and not the file around them. */
export function findQuote(quote: string[], current: string[]): LineRange | undefined {
  return followLines({ start: 1, end: quote.length }, quote, current);
}

/** The share of their distinct lines that two texts have in common. */
export function similarity(one: string[], other: string[]): number {
  const [a, b] = [indexed(one).indexes, indexed(other).indexes];
  return [...a.keys()].filter((line) => b.has(line)).length / Math.max(1, a.size, b.size);
}

function indexed(source: string[]): Text {
  const known = texts.get(source);
  if (known) return known;
  const text: Text = { lines: source.map((line) => line.trim()), indexes: new Map() };
  for (const [index, line] of text.lines.entries()) {
    if (!text.indexes.has(line)) text.indexes.set(line, []);
    text.indexes.get(line)?.push(index);
  }
  texts.set(source, text);
  return text;
}

function occurrences({ lines, indexes }: Text, quote: string[]): number[] {
  const starts = indexes.get(quote[0] ?? "") ?? [];
  return starts.filter((at) => quote.every((line, offset) => lines[at + offset] === line));
}

function surroundings({ lines }: Text, at: number, length: number): Surroundings {
  const distances = (nearestFirst: string[]): Map<string, number> =>
    new Map(nearestFirst.map((line, index) => [line, index + 1] as const).toReversed());
  return [
    distances(lines.slice(Math.max(0, at - WINDOW), at).toReversed()),
    distances(lines.slice(at + length, at + length + WINDOW)),
  ];
}

/** A shared line counts for more the nearer and the rarer it is. */
function contextScore(original: Text, one: Surroundings, other: Surroundings): number {
  let score = 0;
  for (const [side, weight] of WEIGHTS.entries()) {
    for (const [line, distance] of one[side] ?? []) {
      const furthest = Math.max(distance, other[side]?.get(line) ?? Infinity);
      score += weight / (furthest ** 2 * (original.indexes.get(line)?.length ?? 1));
    }
  }
  return score;
}

/** Whether it still lies between the nearest lines that can be recognised for certain. */
function keepsOrder(before: Text, from: number, after: Text, at: number): boolean {
  const isLandmark = (line: string): boolean =>
    line !== "" && before.indexes.get(line)?.length === 1 && after.indexes.get(line)?.length === 1;
  const placeOf = (line?: string): number | undefined =>
    line === undefined ? undefined : after.indexes.get(line)?.[0];
  const above = placeOf(before.lines.slice(0, from).findLast(isLandmark)) ?? -1;
  const below = placeOf(before.lines.slice(from + 1).find(isLandmark)) ?? Infinity;
  return above < at && at < below;
}
