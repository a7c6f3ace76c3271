import { createPatch } from "diff";
import { expect, test } from "vitest";
import { CONTEXT_LINES, gapsOf, linesOfGap, mayContinue } from "../../src/diff/gaps.ts";
import { joinLines, readHunks } from "../../src/diff/lines.ts";

const old = Array.from({ length: 40 }, (_, index) => `line ${index + 1}`);
const hunksTo = (lines) =>
  readHunks(createPatch("f", joinLines(old), joinLines(lines), "", "", { context: CONTEXT_LINES }));

test("the gaps and the hunks together are the whole file, read from either side", () => {
  const text = { old, new: old.toSpliced(24, 1).toSpliced(9, 0, "a", "b") };
  const hunks = hunksTo(text.new);
  for (const side of ["old", "new"]) {
    const lines = gapsOf(hunks)
      .flatMap((gap, index) => [
        ...linesOfGap(gap, side, text[side]),
        ...(hunks[index]?.lines ?? []),
      ])
      .filter((line) => line.new !== undefined);
    expect(lines.map((line) => [line.new, line.text])).toEqual(
      text.new.map((line, index) => [index + 1, line]),
    );
  }
});

test("a file has ended when its last hunk lacks the full context", () => {
  expect(mayContinue(hunksTo(old.with(20, "x")))).toBe(true);
  expect(mayContinue(hunksTo(old.with(38, "x")))).toBe(false);
});
