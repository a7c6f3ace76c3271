// Whether two texts describe one problem. No verdict's count of seats depends on the answer.

export interface Wording {
  title: Set<string>;
  /** The title's words and the detail's. */
  all: Set<string>;
}

/** Past this many lines, two findings are two problems. */
export const MAX_DISTANCE = 12;

/** The share of the shorter text's words that the other must have, by the lines between them. */
const NEEDED = [
  { distance: 0, title: 1 / 3, all: 0.15 },
  { distance: 3, title: 0.6, all: 0.3 },
  { distance: MAX_DISTANCE, title: Infinity, all: 0.45 },
];
/** With fewer words, having none in common says little, and having some in common says as little. */
const MIN_WORDS = 8;
/** Two long texts about one line have many words in common, whatever they say. */
const NEEDED_IF_LONG = { title: 0.6, all: 0.4 };
/** In words. What is taken for a repeat may fall under a dismissal, so that takes more care. */
export const LONG = { toMerge: 18, toRepeat: 14 };
/** Enough to match "divides" with "division". */
const STEM_LENGTH = 4;
const FILLER = new Set(
  `the and for not with when can from this that are was were has have had but its into than then
  will would now any all also which who does did may might should could been being there here each
  because instead only still even such they them their you use used uses line code change`.split(
    /\s+/,
  ),
);

export function wordingOf({ title, detail = "" }: { title: string; detail?: string }): Wording {
  return { title: stemsOf(title), all: stemsOf(`${title} ${detail}`) };
}

export function isTerse(...wordings: Wording[]): boolean {
  return wordings.some(({ all }) => all.size < MIN_WORDS);
}

export function shareAWord(one: Wording, other: Wording): boolean {
  return overlap(one.all, other.all) > 0;
}

/** 1 or more means one problem, and a higher value a better match. */
export function likeness(
  one: Wording,
  other: Wording,
  distance: number,
  long = LONG.toMerge,
): number {
  const usual = NEEDED.find((row) => distance <= row.distance);
  if (!usual) return 0;
  const isLong = Math.min(one.all.size, other.all.size) >= long;
  const needed = isLong && usual.all < NEEDED_IF_LONG.all ? NEEDED_IF_LONG : usual;
  const inAll = isTerse(one, other) ? 0 : overlap(one.all, other.all);
  return Math.max(overlap(one.title, other.title) / needed.title, inAll / needed.all);
}

/** Whether they would be one problem even if they were far apart. */
export function isSurelyOne(one: Wording, other: Wording): boolean {
  return overlap(one.title, other.title) === 1 || likeness(one, other, MAX_DISTANCE) >= 1;
}

function overlap(ones: Set<string>, others: Set<string>): number {
  const shared = [...ones].filter((word) => others.has(word));
  return shared.length / Math.max(1, Math.min(ones.size, others.size));
}

function stemsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\d]{3,}/gu) ?? [];
  return new Set(
    words.filter((word) => !FILLER.has(word)).map((word) => word.slice(0, STEM_LENGTH)),
  );
}
