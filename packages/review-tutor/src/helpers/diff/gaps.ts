// Generated copy of packages/helpers/src/diff/gaps.ts. Edit that file and run `pnpm sync`.
import { type Hunk, isChanged, type Line, type Side } from "./lines.ts";

/** How many unchanged lines git shows on each side of a change. */
export const CONTEXT_LINES = 3;

/** The unchanged lines before a hunk, or after the last one. */
export interface Gap {
  start: Record<Side, number>;
  /** Infinite after the last hunk, as a diff does not say where its file ends. */
  length: number;
  /** The function or section that the next hunk is in. */
  heading?: string;
}

/** One for each hunk and one more, empty ones included. */
export function gapsOf(hunks: Omit<Hunk, "lines">[]): Gap[] {
  return [undefined, ...hunks].map((before, index) => {
    const start = before?.end ?? { old: 1, new: 1 };
    const after = hunks[index];
    return { start, length: (after?.start.old ?? Infinity) - start.old, heading: after?.heading };
  });
}

/** The lines of a gap, taken from the whole text of either side. */
export function linesOfGap(
  { start, length }: Gap,
  side: Side,
  text: string[],
): (Line & Record<Side, number>)[] {
  return text
    .slice(start[side] - 1, start[side] - 1 + length)
    .map((line, index) => ({ text: line, old: start.old + index, new: start.new + index }));
}

/** Whether the file may go on after its last hunk. With less than the full context, it has ended. */
export function mayContinue(hunks: Pick<Hunk, "lines">[]): boolean {
  return !hunks.at(-1)?.lines.slice(-CONTEXT_LINES).some(isChanged);
}
