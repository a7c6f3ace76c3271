import { createPatch } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hunksOf, linesOf, withGapsShown } from "../../src/change/lines.ts";
import { describeLocation, locationOf } from "../../src/change/location.ts";
import { gapsOf } from "../../src/helpers/diff/gaps.ts";
import { measure } from "../../src/helpers/diff/size.ts";

function fileOf(before, after, context = 1) {
  const text = (lines) => lines.map((line) => `${line}\n`).join("");
  return { patch: createPatch("f", text(before), text(after), "", "", { context }) };
}

test("showing every gap gives both sides whole, and moves no line", async () => {
  const lines = fc.array(fc.constantFrom("a", "b", "", "-- c", "++ d", "@@ e", "diff"), {
    maxLength: 30,
    size: "max",
  });
  const property = fc.property(lines, lines, fc.nat(2), (before, after, context) => {
    const file = fileOf(before, after, context);
    const hunks = withGapsShown(hunksOf(file), gapsOf(hunksOf(file)), before);
    const all = hunks.flatMap((hunk) => hunk.lines);
    for (const [side, expected] of Object.entries({ old: before, new: after })) {
      const shown = all.filter((line) => line[side]).map((line) => [line[side], line.text]);
      expect(shown).toEqual(expected.map((text, index) => [index + 1, text]));
    }
    expect(all.every((line, index) => line.order > (all[index - 1]?.order ?? 0))).toBe(true);
    const { added, removed } = measure(file.patch);
    expect([added, removed]).toEqual(
      ["+", "-"].map((sign) => all.filter((line) => line.sign === sign).length),
    );
  });
  await fc.assert(property, { seed: 7, numRuns: 200 });
});

test("a place is on the new side unless its lines only remove code", () => {
  const removal = linesOf(fileOf(["a", "b", "c"], ["new", "new", "a", "c"])).slice(2);
  expect(describeLocation(locationOf("f", removal))).toBe("f:1-3 (old)");
  const lines = linesOf(fileOf(["a", "b", "c"], ["a", "B", "c"]));
  expect(describeLocation(locationOf("f", lines.slice(1)))).toBe("f:2-3");
  expect(describeLocation(locationOf("f", [lines[1]]))).toBe("f:2 (old)");
  expect(locationOf("f", lines.slice(1, 3)).quote).toBe("-b\n+B");
});

test("the lines of a file that became a link each have their own order", () => {
  const header = "diff --git a/f b/f\n--- a/f\n+++ b/f\n";
  const patch = `${header}@@ -1,2 +0,0 @@\n-a\n-b\n${header}@@ -0,0 +1 @@\n+target\n`;
  expect(new Set(linesOf({ patch }).map(({ order }) => order)).size).toBe(3);
});
