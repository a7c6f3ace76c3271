// A plan's own text as items, with or without what changed since another version.

import { markdownBlocks } from "@pugi/toolkit/markdown/render";
import { markdownLines, parseMarkdown } from "@pugi/toolkit/markdown/tree";
import { stripStyles } from "@pugi/toolkit/terminal/row";
import type { Palette } from "@pugi/toolkit/terminal/style";
import { diffArrays } from "diff";
import { similarity } from "../helpers/diff/follow.ts";
import { MAX_CHANGED_LINES } from "../plans/report.ts";
import { sectionsOf } from "../plans/sections.ts";
import { highlight, spansOf, type TextSpan, textOf } from "./reader/highlight.ts";
import type { Item } from "./reader/item.ts";

interface TextItem extends Item {
  /** What it says, whatever its layout. A step that only got a new number has not changed. */
  words: string[];
}

/** Blocks that share fewer words than this are two blocks, not one that was edited. */
const MIN_SHARED_WORDS = 0.3;
const MAX_WORD_EDITS = 200;
const PAIRING_WINDOW = 8;
const WORD = /[^\s│▏]+/g;

export function planText(markdown: string, width: number, colors: Palette): TextItem[] {
  const source = markdownLines(markdown);
  const nodes = parseMarkdown(markdown);
  const sections = sectionsOf(nodes).values();
  let section = sections.next().value;
  return markdownBlocks(markdown, width, colors, nodes).map(({ start, end, rows, spaced }) => {
    while (section && section.end < start) section = sections.next().value;
    const text = source.slice(start - 1, end).join(" ");
    return {
      key: `line ${start}`,
      rows,
      spaced,
      lines: { start, end },
      section: section && section.start <= start ? section.name : undefined,
      opensSection: section?.start === start,
      words: text.replace(/^[\s>]*(\d+[.)]|[-*+])\s/, "").match(/\S+/g) ?? [],
    };
  });
}

export function planChanges(old: TextItem[], current: TextItem[], colors: Palette): Item[] {
  const [before = [], after = []] = [old, current].map((items) => {
    return items.map(({ words }) => words.join(" "));
  });
  const runs = diffArrays(before, after, { maxEditLength: MAX_CHANGED_LINES });
  if (!runs) return replaced(old, current, colors);

  const items: Item[][] = [];
  const at = { old: 0, current: 0 };
  let gone: TextItem[] = [];
  for (const { added, removed, count } of runs) {
    if (removed) {
      gone = old.slice(at.old, (at.old += count));
      continue;
    }
    const kept = current.slice(at.current, (at.current += count));
    items.push(added ? replaced(gone, kept, colors) : [...replaced(gone, [], colors), ...kept]);
    if (!added) at.old += count;
    gone = [];
  }
  return [...items.flat(), ...replaced(gone, [], colors)];
}

/** Each old block stands above the new one that it became, with the words that differ marked. */
function replaced(gone: TextItem[], come: TextItem[], colors: Palette): Item[] {
  const { muted, error, success, bold } = colors;
  const asRemoved = (item: Item, spans: TextSpan[] = []): Item => {
    const rows = highlight(item.rows.map(stripStyles), spans, error).map(muted);
    return {
      key: `old ${item.key}`,
      rows,
      spaced: item.spaced,
      change: "removed",
      removedLines: item.lines,
    };
  };
  const waiting = [...gone];
  const items = come.flatMap((item): Item[] => {
    const index = waiting.slice(0, PAIRING_WINDOW).findIndex((each) => isEditOf(each, item));
    const dropped = waiting.splice(0, index + 1);
    const former = dropped.pop();
    if (!former) return [{ ...item, change: "added" }];
    const words = differingWords(former.rows, item.rows);
    const rows = highlight(item.rows, words.current, (text) => bold(success(text)));
    return [
      ...dropped.map((each) => asRemoved(each)),
      asRemoved(former, words.old),
      { ...item, rows, spaced: false, change: "added" },
    ];
  });
  const unpaired = waiting.map((each) => asRemoved(each));
  return waiting.length === gone.length ? [...unpaired, ...items] : [...items, ...unpaired];
}

function isEditOf(old: TextItem, current: TextItem): boolean {
  return similarity(old.words, current.words) >= MIN_SHARED_WORDS;
}

/** By words and not by lines, since the two wrap differently. */
function differingWords(old: string[], current: string[]): Record<"old" | "current", TextSpan[]> {
  const [before = [], after = []] = [old, current].map((rows) => textOf(rows).match(WORD) ?? []);
  const options = { maxEditLength: MAX_WORD_EDITS, oneChangePerToken: true };
  const steps = diffArrays(before, after, options) ?? [];
  const [inOld, inCurrent] = [
    steps.filter((step) => !step.added),
    steps.filter((step) => !step.removed),
  ];
  return {
    old: spansOf(old, WORD).filter((_, index) => inOld[index]?.removed),
    current: spansOf(current, WORD).filter((_, index) => inCurrent[index]?.added),
  };
}
