import { createPatch } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hunksOf, linesOf, withGapShown } from "../../src/change/lines.ts";
import { describeLocation, followLocation, locationOf } from "../../src/change/location.ts";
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
    const hunks = gapsOf(hunksOf(file)).reduce(
      (all, gap) => withGapShown(all, gap, before),
      hunksOf(file),
    );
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

test("a place is on the new side unless all its lines were removed", () => {
  const lines = linesOf(fileOf(["a", "b", "c"], ["a", "B", "c"]));
  expect(describeLocation(locationOf("f", lines.slice(1)))).toBe("f:2-3");
  expect(describeLocation(locationOf("f", [lines[1]]))).toBe("f:2 (old)");
  expect(locationOf("f", lines.slice(1, 3)).quote).toBe("-b\n+B");
});

test("a place follows its lines to the nearest match, or is lost with them", () => {
  const place = { path: "f", lines: { side: "new", start: 4, end: 5 }, quote: "-old\n+x\n+y" };
  const moved = fileOf([], ["x", "y", "1", "2", "3", "x", "y", "x", "y"]);
  expect(followLocation(place, moved).lines).toEqual({ side: "new", start: 6, end: 7 });
  expect(followLocation(place, fileOf([], ["x", "z"]))).toBeUndefined();
});
