import { UserError } from "@pugi/toolkit/errors";
import { withCommas } from "@pugi/toolkit/text/format";
import type { FilePatch } from "../helpers/git/changes.ts";

interface Limit {
  max: number;
  measure(patch: string): number;
  unit: string;
  /** What the file that has most of them is called. */
  superlative: string;
  next: string;
}

/** A line takes some 200 bytes of memory however short it is, so bytes alone are no bound. */
const MAX_LINES = 2_000_000;

export function refuseIfTooLarge(patches: FilePatch[], maxBytes: number): void {
  enforce(patches, {
    max: maxBytes,
    measure: (patch) => Buffer.byteLength(patch),
    unit: "bytes",
    superlative: "largest",
    next: "Review it in smaller steps, list generated files under `ignore`, or raise `maxTotalBytes`.",
  });
  enforce(patches, {
    max: MAX_LINES,
    measure: countLines,
    unit: "lines",
    superlative: "longest",
    next: "Review it in smaller steps, or list generated files under `ignore`.",
  });
}

function enforce(patches: FilePatch[], limit: Limit): void {
  const sizes = patches.map(({ path, patch }) => ({ path, size: limit.measure(patch) }));
  const total = sizes.reduce((sum, { size }) => sum + size, 0);
  if (total <= limit.max) return;
  const [worst] = sizes.toSorted((a, b) => b.size - a.size);
  throw new UserError(
    `This change is ${withCommas(total)} ${limit.unit} to review, past the limit of ${withCommas(limit.max)}; nothing was sent. Its ${limit.superlative} file is ${worst?.path}.`,
    limit.next,
  );
}

function countLines(text: string): number {
  let lines = 0;
  for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", end + 1)) lines++;
  return lines;
}
