import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { pathInside, pathKeyIn } from "../src/paths.ts";

test("a path is found inside its root through a link to it, and a link in the root is not followed", () => {
  const top = scratchFolder("paths");
  writeFiles(top, { "project/src/a": "", "project-2/b": "", "project/..dots": "" });
  const root = join(top, "project");
  symlinkSync(root, join(top, "alias"), "junction");
  symlinkSync(join(root, "src"), join(top, "into"), "junction");
  symlinkSync(join(root, "src"), join(root, "inner"), "junction");

  const expected = {
    project: "",
    "project/..dots": "..dots",
    "alias/src/a": "src/a",
    "alias/not/there": "not/there",
    "into/a": "src/a",
    "project/inner/a": "inner/a",
    "project-2/b": undefined,
    "missing/project": undefined,
    ".": undefined,
  };
  for (const [path, inside] of Object.entries(expected)) {
    expect(pathInside(root, join(top, path)), path).toBe(inside);
    expect(pathInside(join(top, "alias"), join(top, path)), path).toBe(inside);
  }
  expect(pathInside(root, join("src", "a"))).toBe("src/a");
});

test.each([
  ["Name", "name"],
  ["caf\u00e9", "cafe\u0301"],
  ["one", "other"],
])("%s and %s have one key just when the disk takes them for one file", (written, asked) => {
  const folder = scratchFolder("keys");
  const keyWhileEmpty = pathKeyIn(folder);
  writeFiles(folder, { [written]: "" });
  for (const key of [keyWhileEmpty, pathKeyIn(folder)]) {
    expect(key(written) === key(asked)).toBe(existsSync(join(folder, asked)));
  }
});
