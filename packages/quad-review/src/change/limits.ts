import { UserError } from "@pugi/host/errors";
import { withCommas } from "@pugi/host/text/count";
import type { FilePatch } from "../helpers/git/changes.ts";

/** A line takes some 200 bytes of memory however short it is, so bytes alone are no bound. */
const MAX_LINES = 2_000_000;

export function refuseIfTooLong(patches: FilePatch[]): void {
  const lengths = patches.map(({ path, patch }) => ({ path, lines: countLines(patch) }));
  const total = lengths.reduce((sum, { lines }) => sum + lines, 0);
  if (total <= MAX_LINES) return;
  const [longest] = lengths.toSorted((a, b) => b.lines - a.lines);
  throw new UserError(
    `This change is ${withCommas(total)} lines to review, past the limit of ${withCommas(MAX_LINES)}; nothing was sent. Its longest file is ${longest?.path}.`,
    "Review it in smaller steps, or list generated files under `ignore`.",
  );
}

function countLines(text: string): number {
  let lines = 0;
  for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", end + 1)) lines++;
  return lines;
}

export function refuseIfTooLarge(patches: FilePatch[], maxBytes: number): void {
  const sizes = patches.map(({ path, patch }) => ({ path, bytes: Buffer.byteLength(patch) }));
  const total = sizes.reduce((sum, { bytes }) => sum + bytes, 0);
  if (total <= maxBytes) return;
  const [largest] = sizes.toSorted((a, b) => b.bytes - a.bytes);
  throw new UserError(
    `This change is ${withCommas(total)} bytes to review, past the limit of ${withCommas(maxBytes)}; nothing was sent. Its largest file is ${largest?.path}.`,
    "Review it in smaller steps, list generated files under `ignore`, or raise `maxTotalBytes`.",
  );
}
