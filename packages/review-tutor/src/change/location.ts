import type { ChangedFile, CodeLocation } from "./input.ts";
import { type OrderedLine, linesOf } from "./lines.ts";

/** The place of a run of lines. It is counted on the new side, unless every line was removed. */
export function locationOf(path: string, lines: OrderedLine[]): CodeLocation {
  const side = lines.some((line) => line.new !== undefined) ? "new" : "old";
  const numbers = lines.flatMap((line) => line[side] ?? []);
  const quote = lines.map((line) => line.sign + line.text).join("\n");
  return { path, lines: { side, start: numbers[0] ?? 1, end: numbers.at(-1) ?? 1 }, quote };
}

/** `src/a.ts:3-5`, the form in which the tutor is asked to cite. */
export function describeLocation({ path, lines }: CodeLocation): string {
  if (!lines) return path;
  const range = lines.start === lines.end ? lines.start : `${lines.start}-${lines.end}`;
  return `${path}:${range}${lines.side === "old" ? " (old)" : ""}`;
}

/** Where the quoted lines stand in another version of the file, if they are still there. */
export function followLocation(place: CodeLocation, file: ChangedFile): CodeLocation | undefined {
  if (!place.lines || place.quote === undefined) return place;
  const { side, start } = place.lines;
  const otherSign = side === "new" ? "-" : "+";
  const wanted = place.quote.split("\n").filter((line) => !line.startsWith(otherSign));
  const lines = linesOf(file).filter((line) => line.sign !== otherSign);

  let nearest: CodeLocation["lines"];
  for (const [index, line] of lines.entries()) {
    const number = line[side] ?? 0;
    if (nearest && Math.abs(number - start) >= Math.abs(nearest.start - start)) break;
    const matches = wanted.every((text, offset) => lines[index + offset]?.text === text.slice(1));
    // A selection can span the hidden lines between two hunks, so its quote does not tell its end.
    const end = lines[index + wanted.length - 1]?.[side] ?? number;
    if (matches) nearest = { side, start: number, end };
  }
  return nearest && { ...place, lines: nearest };
}
