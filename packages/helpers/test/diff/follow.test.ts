import * as fc from "fast-check";
import { expect, test } from "vitest";
import { followLines } from "../../src/diff/follow.ts";

const SEEDED = { seed: 6, numRuns: 300 };
const guard = (name) => [`function ${name}() {`, "  return null;", "}"];
const lineOf = (line, original, current) =>
  followLines({ start: line, end: line }, original, current)?.start;

test.each([
  [
    "a copy is added below it",
    [...guard("a"), "x", "y"],
    [...guard("a"), ...guard("b"), "x", "y"],
    2,
  ],
  ["a copy is added above it", [...guard("a"), "x"], [...guard("b"), ...guard("a"), "x"], 5],
  [
    "its function swaps with a twin",
    [...guard("a"), ...guard("b")],
    [...guard("b"), ...guard("a")],
    5,
  ],
  [
    "it is indented and gets a CR",
    guard("a"),
    ["{", ...guard("a").map((line) => `\t${line}\r`), "}"],
    3,
  ],
  ["every other line is rewritten", guard("a"), ["one", "two", "return null;", "three"], 3],
])("a line is followed when %s", (_, original, current, expected) => {
  expect(lineOf(2, original, current)).toBe(expected);
});

test.each([
  ["only its twin is left", [...guard("a"), ...guard("b")], guard("b")],
  [
    "it is edited beside a twin",
    [...guard("a"), ...guard("b")],
    [...guard("a").with(1, "return 1;"), ...guard("b")],
  ],
  [
    "it is edited and a look-alike is added",
    [...guard("a"), "x"],
    [...guard("a").with(1, "return 1;"), "x", ..."pqrstu".split(""), "return null;"],
  ],
])("a line is lost when %s", (_, original, current) => {
  expect(lineOf(2, original, current)).toBeUndefined();
});

test("a range is followed whole or not at all", () => {
  const range = { start: 2, end: 3 };
  expect(followLines(range, "abcd".split(""), "xabcd".split(""))).toEqual({ start: 3, end: 4 });
  expect(followLines(range, "abcd".split(""), "abXd".split(""))).toBeUndefined();
});

test("in a file that did not change, every line stays where it is", async () => {
  const repetitive = fc.array(fc.constantFrom("}", "", "a", "b"), { minLength: 1, maxLength: 60 });
  await fc.assert(
    fc.asyncProperty(repetitive, async (lines) => {
      const found = lines.map((_, index) => lineOf(index + 1, lines, [...lines]));
      expect(found).toEqual(lines.map((_, index) => index + 1));
    }),
    SEEDED,
  );
});

test("through any edits, a distinct line is found where it went, or reported gone", async () => {
  const edits = fc.array(fc.record({ keep: fc.boolean(), insert: fc.nat(30) }), {
    minLength: 1,
    maxLength: 30,
  });
  await fc.assert(
    fc.asyncProperty(edits, async (steps) => {
      const original = steps.map((_, index) => `old ${index}`);
      const current = steps.flatMap(({ keep, insert }, index) => [
        ...Array.from({ length: insert }, (_, extra) =>
          extra % 2 ? "}" : `new ${index} ${extra}`,
        ),
        ...(keep ? [original[index]] : []),
      ]);
      for (const [index, line] of original.entries()) {
        expect(lineOf(index + 1, original, current)).toBe(current.indexOf(line) + 1 || undefined);
      }
    }),
    SEEDED,
  );
});

test("a repeated line goes with its function, however functions are moved, added and removed", async () => {
  const names = "abcdefgh".split("");
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray([...names, "x", "y"]), fc.nat(7), async (kept, index) => {
      const now = kept.indexOf(names[index]);
      const found = lineOf(index * 3 + 2, names.flatMap(guard), kept.flatMap(guard));
      const isNewFunction = found !== undefined && !names.includes(kept[(found - 2) / 3]);
      // A new function with the same body may be the old one under another name.
      if (now === -1 && isNewFunction) return;
      expect(found).toBe(now === -1 ? undefined : now * 3 + 2);
    }),
    SEEDED,
  );
});
