// The browser's own search sees only the rows that are drawn, so the page has its own.

import { computed, signal } from "@preact/signals";
import { LIMITS } from "../../config/limits.ts";
import { cursor, type Direction } from "./cursor.ts";
import { isExpanded, shownLines, showWhole } from "./reading.ts";
import { jumpTo, selection } from "./selection.ts";
import { fileIndexes, files } from "./session.ts";

/** The text that was last searched for. It is marked in the diff until the field changes. */
export const query = signal("");

const matches = computed(() => {
  const wanted = query.value.toLowerCase();
  const holdsQuery = (text: string): boolean => text.toLowerCase().includes(wanted);
  return files.value.flatMap(({ path, patch }, fileIndex) => {
    if (wanted === "" || !(isExpanded(path) || holdsQuery(patch))) return [];
    const lines = shownLines(path).filter(({ text }) => holdsQuery(text));
    return lines.map((line) => ({ path, fileIndex, line }));
  });
});

/** Such as "2 of 7", counted in lines. */
export const findStatus = computed(() => {
  if (query.value === "") return "";
  const total = matches.value.length;
  const { path, head } = selection.value ?? {};
  const at = matches.value.findIndex((match) => match.path === path && match.line.order === head);
  if (at >= 0) return `${at + 1} of ${total}`;
  return total === 0 ? "No match" : `${total} found`;
});

export function findNext(text: string, direction: Direction): void {
  query.value = text;
  const { path, order } = cursor();
  const current = fileIndexes.value.get(path) ?? 0;
  const inOrder = direction > 0 ? matches.value : matches.value.toReversed();
  const isAhead = ({ fileIndex, line }: (typeof inOrder)[number]): boolean =>
    (fileIndex - current || line.order - order) * direction > 0;
  const next = inOrder.find(isAhead) ?? inOrder[0];
  if (!next) return;
  const shownPart = next.line.text.slice(0, LIMITS.shownLineLength);
  if (!shownPart.toLowerCase().includes(text.toLowerCase())) showWhole(next.path, next.line);
  jumpTo({ path: next.path, anchor: next.line.order, head: next.line.order }, "center");
}
