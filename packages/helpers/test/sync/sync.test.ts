import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { sync } from "../../sync/sync.ts";

const CHECK = { check: true, plugins: [] };
const WRITE = { check: false, plugins: [] };

function syncedWorkspace() {
  const packages = scratchFolder();
  writeFiles(packages, {
    "helpers/src/used.ts": 'new Worker(new URL("./worker.ts", import.meta.url));\n',
    "helpers/src/worker.ts": "work();\n",
    "helpers/src/unused.ts": "rest();\n",
    "one/src/plugin.ts": 'await import("./helpers/used.ts");\n',
  });
  expect(sync(packages, WRITE)).toEqual([]);
  return packages;
}

test("a plugin gets just the helpers that it reaches, each marked as a copy", () => {
  const packages = syncedWorkspace();
  expect(readdirSync(join(packages, "one/src/helpers"))).toEqual(["used.ts", "worker.ts"]);
  expect(readFileSync(join(packages, "one/src/helpers/worker.ts"), "utf8")).toMatch(
    /^\/\/ Generated copy of .*\nwork\(\);\n$/,
  );
  expect(sync(packages, CHECK)).toEqual([]);
});

test.each([
  ["missing", { "one/src/helpers/worker.ts": null }],
  ["edited", { "one/src/helpers/worker.ts": "other();\n" }],
  ["stale", { "helpers/src/worker.ts": "newer();\n" }],
  ["orphaned", { "one/src/helpers/unused.ts": "rest();\n" }],
])("a copy that is %s fails the check until the next sync", (_, files) => {
  const packages = syncedWorkspace();
  writeFiles(packages, files);
  expect(sync(packages, CHECK)).toHaveLength(1);
  sync(packages, WRITE);
  expect(sync(packages, CHECK)).toEqual([]);
});

test.each([
  "@pugi/plugin-two",
  "../../two/src/plugin.ts",
  "../../helpers/src/used.ts",
  "./helpers/none.ts",
])("importing %s is a fault", (specifier) => {
  const packages = syncedWorkspace();
  writeFiles(packages, { "one/src/other.ts": `import { x } from "${specifier}";\n` });
  expect(sync(packages, WRITE)).toEqual([expect.stringContaining("other.ts imports")]);
});
