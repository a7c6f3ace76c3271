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
  ["!keep", "other.ts", false],
])("%s and %s: %s", async (glob, path, matches) => {
  expect((await globMatcher([glob]))(path)).toBe(matches);
});
