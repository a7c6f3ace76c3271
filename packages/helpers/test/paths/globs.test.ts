import { expect, test } from "vitest";
import { globMatcher } from "../../src/paths/globs.ts";

test.each([
  ["*.snap", "a/b/c.snap", true],
  ["dist", "packages/a/dist/index.js", true],
  ["dist/", "dist/a/.hidden", true],
  ["/dist", "dist/index.js", true],
  ["/dist", "packages/dist/index.js", false],
  ["docs/*.md", "docs/a.md", true],
  ["docs/*.md", "src/docs/a.md", false],
  ["dist", "distance.ts", false],
  ["./dist", "dist/index.js", true],
  ["caf\u00e9", "cafe\u0301/menu.ts", true],
  ["cafe\u0301", "caf\u00e9/menu.ts", true],
  ["!keep", "other.ts", false],
])("%s and %s: %s", async (glob, path, matches) => {
  expect((await globMatcher([glob]))(path)).toBe(matches);
});

test("the last glob that matches decides", async () => {
  const matches = await globMatcher(["vendor", "!vendor/ours", "*.map"]);
  const paths = ["vendor/a.js", "vendor/ours/a.js", "vendor/ours/a.map"];
  expect(paths.map(matches)).toEqual([true, false, true]);
});
