import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitIntoParts } from "../../src/review/prompt/parts.ts";

const split = (code, maxDiffBytes) => splitIntoParts(code, { maxDiffBytes });
const file = (path, ...hunks) => ({
  path,
  summary: "modified",
  hunks: hunks.map((texts) => texts.map((text, index) => ({ sign: "+", line: index + 1, text }))),
});

test("no part is over the limit, and together they hold all the code in order", async () => {
  const text = fc.string({
    unit: fc.constantFrom("a", "b", "日", "😀"),
    maxLength: 400,
    size: "max",
  });
  const hunks = fc.array(fc.array(text, { minLength: 1, maxLength: 6 }), { maxLength: 3 });
  const property = fc.property(
    fc.array(hunks, { maxLength: 5 }),
    fc.integer({ min: 800, max: 5000 }),
    (files, limit) => {
      const parts = split(
        files.map((own, index) => file(`f${index}`, ...own)),
        limit,
      );

      for (const part of parts) {
        expect(Buffer.byteLength(part.text)).toBeLessThanOrEqual(limit);
        expect(part.text).toMatch(/^=== f/);
      }
      const rows = parts.flatMap((part) =>
        [...part.text.matchAll(/^ +\d+ \+ (.*)$/gm)].map((match) => match[1]),
      );
      expect(rows.join("")).toBe(files.flat(2).join(""));
      expect(new Set(parts.flatMap((part) => part.paths)).size).toBe(files.length);
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 150 });
});

test("one byte over the limit splits at a hunk border, and adds no note to the diff", () => {
  const code = [file("a.ts", ["x".repeat(100), "y"], ["z".repeat(100)])];
  const [whole] = split(code, 1000);
  const size = Buffer.byteLength(whole.text);

  expect(split(code, size)).toEqual([whole]);
  expect(split(code, size - 1).map((part) => part.text)).toEqual([
    `=== a.ts (modified)\n    1 + ${"x".repeat(100)}\n    2 + y\n`,
    `=== a.ts (modified)\n...\n    1 + ${"z".repeat(100)}\n`,
  ]);
});

test("a file that grows leaves the parts without it as they were", () => {
  const files = Array.from({ length: 200 }, (_, index) => file(`f${index}`, ["x".repeat(200)]));
  const others = split(files, 2000).filter((part) => !part.paths.includes("f7"));
  const after = split(files.with(7, file("f7", ["x".repeat(900)])), 2000);
  expect(others.length).toBeGreaterThan(20);
  expect(after).toEqual(expect.arrayContaining(others));
});

test("too many requests are refused", () => {
  const files = Array.from({ length: 300 }, (_, index) => file(`f${index}`, ["x".repeat(100)]));
  expect(() => split(files, 150)).toThrow("past the limit of 200");
});
