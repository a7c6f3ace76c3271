// Generated copy of packages/helpers/src/diff/words.ts. Edit that file and run `pnpm sync`.
import { diffArrays } from "diff";
import type { Side } from "./lines.ts";

/** Offsets into a line; `end` is the first one after the span. */
export interface Span {
  start: number;
  end: number;
}

/** Whatever is not ASCII counts as a letter, so no accent or emoji is ever split. */
const WORDS = /[\w$\u0080-\uffff]+|\s+|./g;
const MAX_LINE_LENGTH = 1000;
const MAX_EDITS = 40;
/** Lines that share less than this are two lines, not one that was edited. */
const MIN_SHARED = 0.4;
const NONE = { old: [], new: [] };

/** The parts in which a removed line and the line that replaced it differ. */
export function changedWords(old: string, current: string): Record<Side, Span[]> {
  if (Math.max(old.length, current.length) > MAX_LINE_LENGTH) return NONE;
  const runs = diffArrays(wordsOf(old), wordsOf(current), { maxEditLength: MAX_EDITS });
  const spans: Record<Side, Span[]> = { old: [], new: [] };
  const offset = { old: 0, new: 0 };
  let shared = 0;

  for (const { value, added, removed } of runs ?? []) {
    const text = value.join("");
    if (added || removed) {
      const side = added ? "new" : "old";
      spans[side].push({ start: offset[side], end: offset[side] + text.length });
    } else {
      shared += text.trim().length;
    }
    if (!added) offset.old += text.length;
    if (!removed) offset.new += text.length;
  }
  if (shared < MIN_SHARED * Math.min(old.trim().length, current.trim().length)) return NONE;
  return { old: joinAcrossSpaces(spans.old, old), new: joinAcrossSpaces(spans.new, current) };
}

function wordsOf(text: string): string[] {
  return text.match(WORDS) ?? [];
}

function joinAcrossSpaces(spans: Span[], text: string): Span[] {
  const joined: Span[] = [];
  for (const span of spans) {
    const last = joined.at(-1);
    if (last && text.slice(last.end, span.start).trim() === "") last.end = span.end;
    else joined.push(span);
  }
  return joined;
}
