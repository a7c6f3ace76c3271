// Going to a location that the tutor, a note or a finding names.

import { signal } from "@preact/signals";
import type { CodeLocation } from "../../change/input.ts";
import type { OrderedLine } from "../../change/lines.ts";
import { describeLocation, type Lines, linesWithin, sideIn } from "../../change/location.ts";
import type { Excerpt } from "../../source/contents.ts";
import { call } from "./api.ts";
import { inform } from "./notice.ts";
import { setFolded, showLines, shownFile, shownLines } from "./reading.ts";
import { jumpTo, jumpToFile, target } from "./selection.ts";
import { inputId, show } from "./session.ts";

export interface CitedCode extends Excerpt {
  place: CodeLocation;
}

const EXCERPT_MARGIN = 150;

/** Code that the diff does not have. It is shown above the diff until the reader goes elsewhere. */
export const citedCode = signal<CitedCode>();

target.subscribe(() => (citedCode.value = undefined));
inputId.subscribe(() => (citedCode.value = undefined));

export async function reveal(place: CodeLocation, source = inputId.value): Promise<void> {
  if (source !== inputId.value && !(await show(source))) return;
  const { path } = place;
  const file = shownFile(path);
  if (!file) {
    citedCode.value = await fetchCitedCode(source, place, EXCERPT_MARGIN);
    return;
  }
  if (!place.lines) return revealFile(path);

  const wanted = { ...place.lines, side: sideIn(file, place.lines.side) };
  await showLines(path, [wanted]);
  if (source !== inputId.value) return;
  const found = linesWithin(shownLines(path), wanted);
  const hasMost = found.length * 2 > wanted.end - wanted.start;
  if (hasMost) return highlight(path, found, wanted);

  // The diff of a pull request lacks the lines between its hunks, but its commit has them.
  const cited = await fetchCitedCode(source, place, EXCERPT_MARGIN);
  if (linesWithin(cited.lines, wanted).length > found.length) citedCode.value = cited;
  else if (found.length > 0) highlight(path, found, wanted);
  else revealNearest(path, wanted);
}

export async function fetchCitedCode(
  source: string,
  place: CodeLocation,
  margin: number,
): Promise<CitedCode> {
  return { ...(await call("excerpt", { inputId: source, place, margin })), place };
}

function revealNearest(path: string, wanted: Lines): void {
  const { side, start } = wanted;
  const distance = (line: OrderedLine): number => Math.abs((line[side] ?? 0) - start);
  const lines = shownLines(path).filter((line) => line[side] !== undefined);
  const [nearest] = lines.sort((one, other) => distance(one) - distance(other));
  if (nearest) highlight(path, [nearest], wanted);
  else revealFile(path);
  const instead = nearest ? ` The nearest line is ${nearest[side]}.` : "";
  inform(`This version does not have ${describeLocation({ path, lines: wanted })}.${instead}`);
}

function revealFile(path: string): void {
  setFolded(path, false);
  jumpToFile(path);
}

function highlight(path: string, lines: OrderedLine[], { side }: Lines): void {
  const [head, anchor] = [lines[0]?.order ?? 0, lines.at(-1)?.order ?? 0];
  jumpTo({ path, anchor, head, side, isCited: true }, "start");
}
