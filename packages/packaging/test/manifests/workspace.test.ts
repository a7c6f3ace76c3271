import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { WORKSPACE } from "@pugi/testkit/pack";
import { toPosix } from "@pugi/toolkit/paths";
import { describe, expect, test } from "vitest";
import { expectedMarketplace, MARKETPLACE_FOLDERS } from "../../src/manifests/marketplace.ts";
import { expectedFiles, GENERATED_FOLDERS, pluginNames } from "../../src/manifests/workspace.ts";

const STALE = "Run `pnpm manifests`.";

function filesIn(root, folders) {
  const paths = folders
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => toPosix(relative(root, join(entry.parentPath, entry.name))))
    // Where git makes no links, the link to a bundle is a file.
    .filter((path) => !path.split("/").includes("dist"));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), "utf8")]));
}

test("the marketplace has no missing, edited or leftover file", async () => {
  expect(filesIn(WORKSPACE, MARKETPLACE_FOLDERS), STALE).toEqual(
    await expectedMarketplace(WORKSPACE),
  );
});

describe.each(await pluginNames(WORKSPACE))("%s", (name) => {
  const folder = join(WORKSPACE, "packages", name);

  test("has no missing, edited or leftover host file", async () => {
    expect(filesIn(folder, GENERATED_FOLDERS), STALE).toEqual(await expectedFiles(folder));
  });

  test("has its bundle linked into Claude Code's marketplace", { tags: "unix" }, () => {
    const link = join(WORKSPACE, ".claude-plugin", name, "dist");
    expect(join(link, "..", readlinkSync(link)), STALE).toBe(join(folder, "dist"));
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
