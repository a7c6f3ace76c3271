import { UserError } from "@pugi/toolkit/errors";
import { withCommas } from "@pugi/toolkit/text/format";
import type { FilePatch } from "../helpers/git/changes.ts";

/** A line takes some 200 bytes of memory however short it is, so bytes alone are no bound. */
const MAX_LINES = 2_000_000;

export function refuseIfTooLarge(patches: FilePatch[], maxBytes: number): void {
  function enforce(unit: string, max: number, measure: (patch: string) => number, next: string) {
    const sizes = patches.map(({ path, patch }) => ({ path, size: measure(patch) }));
    const total = sizes.reduce((sum, { size }) => sum + size, 0);
    if (total <= max) return;
    const [largest] = sizes.toSorted((a, b) => b.size - a.size);
    throw new UserError(
      `This change is ${withCommas(total)} ${unit} to review, past the limit of ${withCommas(max)}; nothing was sent. Its largest file is ${largest?.path}.`,
      next,
    );
  }
  const next = "Review it in smaller steps, or list generated files under `ignore`.";
  const orRaise = `${next} The limit is \`maxTotalBytes\`.`;
  enforce("bytes", maxBytes, (patch) => Buffer.byteLength(patch), orRaise);
  enforce("lines", MAX_LINES, countLines, next);
}

function countLines(text: string): number {
  let lines = 0;
  for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", end + 1)) lines++;
  return lines;
}
