import { createPatch } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { revertLines } from "../../src/changes/contents.ts";
import { readHunks } from "../../src/helpers/diff/lines.ts";

const text = fc
  .tuple(
    fc.array(fc.constantFrom("a", "b", "c", "", "d\r", "\xe9"), { maxLength: 40, size: "max" }),
    fc.boolean(),
  )
  .map(([lines, ends]) => lines.join("\n") + (ends ? "\n" : ""));

const compare = (old, current) => readHunks(createPatch("f", old, current, "", "", { context: 1 }));

function reverted(old, current, hunks, chosen) {
  const lines = new Set(chosen.flatMap((hunk) => hunk.lines));
  const sides = { old: Buffer.from(old, "latin1"), new: Buffer.from(current, "latin1") };
  return revertLines(sides, hunks, (line) => lines.has(line)).toString("latin1");
}

test("no hunk gives the new bytes, all give the old, and each alone takes away its own size", async () => {
  const size = (hunk, side) =>
    hunk.lines
      .filter((line) => line[side])
      .reduce((sum, line) => sum + line.text.length + (line.lacksNewline ? 0 : 1), 0);
  await fc.assert(
    fc.asyncProperty(text, text, async (old, current) => {
      const hunks = compare(old, current);
      expect(reverted(old, current, hunks, [])).toBe(current);
      expect(reverted(old, current, hunks, hunks)).toBe(old);
      for (const hunk of hunks) {
        expect(reverted(old, current, hunks, [hunk])).toHaveLength(
          current.length + size(hunk, "old") - size(hunk, "new"),
        );
      }
    }),
    { seed: 17, numRuns: 400 },
  );
});
