import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findCitations } from "../../src/change/citations.ts";
import { fileNamesOf, pathsMentioned } from "../../src/change/file-names.ts";
import { describeLocation } from "../../src/change/location.ts";

const changed = ["src/a.ts", "lib/a.ts", "src/only.ts", "my docs/read me.md"].map((path) => ({
  path,
}));
const names = fileNamesOf(
  [...changed, { path: "now.ts", oldPath: "was.ts" }],
  ["far/away.ts", "far/only.ts", "index.js"],
);
const cited = (text) =>
  findCitations(text, names).map(({ location }) => describeLocation(location));

test.for([
  ["see src/a.ts:3.", "src/a.ts:3"],
  ["(./lib/a.ts:L3-L5)", "lib/a.ts:3-5"],
  ["only.ts:7–9 (old)", "src/only.ts:7-9 (old)"],
  ["(only.ts:7, old)", "src/only.ts:7 (old)"],
  ["the old only.ts:7", "src/only.ts:7 (old)"],
  ["in my docs/read me.md:2", "my docs/read me.md:2"],
  ["这在src/a.ts:4里", "src/a.ts:4"],
  ["src/a.ts#L60-L63", "src/a.ts:60-63"],
  ["src/a.ts:12:5", "src/a.ts:12"],
  ["/home/me/project/src/a.ts:4", "src/a.ts:4"],
  ["C:\\work\\src\\a.ts:4", "src/a.ts:4"],
  ["b/src/a.ts:4", "src/a.ts:4"],
  ["src/a.ts, line 4", "src/a.ts:4"],
  ["src/a.ts (lines 4 to 6)", "src/a.ts:4-6"],
  ["Lines 4-6 of src/a.ts.", "src/a.ts:4-6"],
  ["was.ts:2", "now.ts:2 (old)"],
  ["away.ts:9", "far/away.ts:9"],
  ["(src/a.ts:151-152, lib/a.ts:189-195).", "src/a.ts:151-152", "lib/a.ts:189-195"],
  [
    "src/a.ts:127 (old) and src/a.ts:137-145 (old):",
    "src/a.ts:127 (old)",
    "src/a.ts:137-145 (old)",
  ],
  ["src/a.ts:904, 968", "src/a.ts:904", "src/a.ts:968"],
  ["src/a.ts:4,8-9 and 12 (old)", "src/a.ts:4 (old)", "src/a.ts:8-9 (old)", "src/a.ts:12 (old)"],
  ["src/a.ts:4 sets it, and it is read later (:20)", "src/a.ts:4", "src/a.ts:20"],
  ["src/a.ts:4 (removed lines)", "src/a.ts:4 (old)"],
  ["src/a.ts:4 (old, now gone)", "src/a.ts:4 (old)"],
  ["src/a.ts:4 (removed on logout)", "src/a.ts:4"],
  ["src/a.ts:4 (old behaviour kept)", "src/a.ts:4"],
  ["far/only.ts:1, and later only.ts:9", "far/only.ts:1", "far/only.ts:9"],
  ["lib/a.ts:1, and later a.ts:9", "lib/a.ts:1", "lib/a.ts:9"],
  ["/work/index.js:2", "index.js:2"],
  ["/work/node_modules/router/index.js:2 and b/other/index.js:2"],
  ["src/a.ts:12, 3 times", "src/a.ts:12"],
  ["src/a.ts:12 and 100 requests", "src/a.ts:12"],
  ["src/a.ts:12, 6,000 at once", "src/a.ts:12"],
])("finds the citations in %s", ([text, ...expected]) => {
  expect(cited(text)).toEqual(expected);
});

test("an ambiguous name, an unknown file and a port are no citations", () => {
  expect(
    cited("a.ts:1, test/only.ts:2, not-only.ts:3, localhost:80 and https://x.org/src/a.ts#L1"),
  ).toEqual([]);
});

test("citations never overlap, and have lines that count from 1", async () => {
  const parts = [
    "src/a.ts",
    ":",
    "#L",
    "0",
    "12",
    "-",
    ", ",
    " and ",
    " (old)",
    "lines ",
    " of ",
    " ",
    "/",
  ];
  const property = fc.property(fc.array(fc.constantFrom(...parts), { size: "large" }), (pieces) => {
    let done = 0;
    for (const { start, end, location } of findCitations(`src/a.ts:1 ${pieces.join("")}`, names)) {
      expect([start >= done, end > start, location.lines.start >= 1]).toEqual([true, true, true]);
      expect(location.lines.end).toBeGreaterThanOrEqual(location.lines.start);
      done = end;
    }
    expect(done).toBeGreaterThan(0);
  });
  await fc.assert(property, { seed: 7, numRuns: 300 });
});

test("a path is mentioned when its file's name is", () => {
  const paths = ["pkg/__init__.py", "docs/read me.md", "Makefile", "other.py"];
  expect(pathsMentioned("See `pkg/__init__.py:3`, read me.md and Makefile.", paths)).toEqual(
    paths.slice(0, 3),
  );
});

test.for([
  ["Line 280 overwrites it, as do lines 61-63.", "src/a.ts:280", "src/a.ts:61-63"],
  ["See line 4 of lib/a.ts, then line 9.", "lib/a.ts:4"],
  ["It prints line 30 of the log."],
])("in a text about one file, %j cites it only where that is clear", ([text, ...expected]) => {
  const found = findCitations(text, names, "src/a.ts");
  expect(found.map(({ location }) => describeLocation(location))).toEqual(expected);
});
