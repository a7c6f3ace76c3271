import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitStream } from "../../../src/change/git-records.ts";
import { blocksOf } from "../../../src/context/history/text/blocks.ts";
import { codeOf } from "../../../src/context/history/text/code.ts";
import { intersect, subtract, toMultiset } from "../../../src/context/history/text/multiset.ts";
import { isSearched } from "../../../src/context/history/text/searched-paths.ts";
import { hunksOf } from "./past.ts";

test("multisets intersect and subtract by count", async () => {
  const multiset = fc.array(fc.integer({ min: -4, max: 4 })).map(toMultiset);
  const times = (features, wanted) => features.filter((feature) => feature === wanted).length;
  const property = fc.property(
    multiset,
    multiset,
    fc.integer({ min: -4, max: 4 }),
    (one, other, feature) => {
      const [a, b] = [times(one, feature), times(other, feature)];
      expect(times(intersect(one, other), feature)).toBe(Math.min(a, b));
      expect(times(subtract(one, other), feature)).toBe(Math.max(0, a - b));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("blocks turn the old text into the new one, white space aside", async () => {
  const text = fc.array(fc.constantFrom("a", " a", "b", "\tb", "c d", "}", ""), { maxLength: 14 });
  const squeezed = (lines) => lines.map((line) => line.replace(/\s/g, ""));
  const file = (lines) => lines.map((line) => `${line}\n`).join("");
  const property = fc.property(text, text, (before, after) => {
    const patched = [...before];
    for (const { line, removed, added } of blocksOf(hunksOf(file(before), file(after)))) {
      expect(patched.splice(line - 1, removed.length, ...added)).toEqual(removed);
    }
    expect(squeezed(patched)).toEqual(squeezed(after));
  });
  await fc.assert(property, { seed: 2, numRuns: 500 });
});

test("a stream splits as its text does, wherever its chunks end", async () => {
  const chunks = fc.array(fc.string({ unit: fc.constantFrom("a", "b", "é"), maxLength: 5 }));
  const property = fc.asyncProperty(chunks, async (texts) => {
    const records = [];
    for await (const record of splitStream(
      texts.map((text) => Buffer.from(text)),
      "aab",
    )) {
      records.push(record.toString());
    }
    expect(records).toEqual(texts.join("").split("aab"));
  });
  await fc.assert(property, { seed: 3, numRuns: 500 });
});

test.each([
  ["a.ts", 'get("http://x/*"); // why', 'get("http://x/*");'],
  ["a.ts", "/* one\n * two */ go();", "go();"],
  ["a.ts", " * the middle of a comment", ""],
  ["a.ts", 'import {\n  a,\n} from "a";\nawait import("b");', 'await import("b");'],
  ["a.py", 'from a import (\n  b)\nx = "#" // 2  # why', 'x = "#" // 2'],
  ["a.sh", "echo ${#list} $# # why", "echo ${#list} $#"],
  ["a.sql", "SELECT '--' -- why", "SELECT '--'"],
  ["a.html", "<b>x</b><!-- why -->", "<b>x</b>"],
  ["a.c", "#define MAX 3 // why", "#define MAX 3"],
])("the code in %s of %j", (path, text, code) => {
  expect(codeOf(text.split("\n"), path).trim()).toBe(code);
});

test.each(['"', '\\"', "/*", "import {\n", " ", "<!--", "from a import (\n"])(
  "a flood of %j ends",
  (piece) => {
    const flood = piece.repeat(200_000 / piece.length);
    expect(codeOf([flood], "a.vue").length).toBeLessThanOrEqual(flood.length);
  },
);

test("source, queries, scripts and configuration are searched", () => {
  const searched = [
    "src/latest.ts",
    "db/1.sql",
    ".github/workflows/test.yml",
    "test.sh",
    "Makefile",
    "package.json",
    "requirements.txt",
    "api.spec.yaml",
    "contest/a.py",
  ];
  const others = [
    "test/a.ts",
    "a.test.ts",
    "a_test.go",
    "test_a.py",
    "ATest.java",
    "README.md",
    "LICENSE",
    "pnpm-lock.yaml",
    "Cargo.lock",
    "a.min.js",
  ];
  expect([...searched, ...others].filter(isSearched)).toEqual(searched);
});
