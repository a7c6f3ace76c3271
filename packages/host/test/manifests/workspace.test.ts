import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { WORKSPACE } from "@pugi/testkit/pack";
import { describe, expect, test } from "vitest";
import {
  expectedFiles,
  expectedMarketplace,
  GENERATED_FOLDERS,
  MARKETPLACE_FILE,
  pluginNames,
} from "../../src/manifests/workspace.ts";

const STALE = "Run `pnpm manifests`.";

function filesIn(root, folders) {
  const paths = folders
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(root, path), readFileSync(path, "utf8")]),
  );
}

test("the marketplace lists every plugin", async () => {
  const text = readFileSync(join(WORKSPACE, MARKETPLACE_FILE), "utf8");
  expect({ [MARKETPLACE_FILE]: text }, STALE).toEqual(await expectedMarketplace(WORKSPACE));
});

describe.each(await pluginNames(WORKSPACE))("%s", (name) => {
  const folder = join(WORKSPACE, "packages", name);

  test("has no missing, edited or leftover host file", async () => {
    expect(filesIn(folder, GENERATED_FOLDERS), STALE).toEqual(await expectedFiles(folder));
  });

  test("publishes its host files and OpenCode's entries", () => {
    const { files, exports } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    expect(files).toEqual(expect.arrayContaining(GENERATED_FOLDERS));
    const entries = [".", "./server", "./tui"].map((key) => exports[key].default ?? exports[key]);
    expect(entries).toEqual([
      "./dist/opencode.js",
      "./hosts/opencode.js",
      "./dist/opencode-tui.js",
    ]);
  });
});
