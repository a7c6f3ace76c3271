import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import * as fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { openBoundary } from "../../src/reading/boundary.ts";

const outside = scratchFolder("outside");
writeFiles(outside, { "notes.txt": "private", "deep/more.txt": "private" });

function createProject() {
  const repository = createRepository({
    ".gitignore": "build/\n*.log\n",
    ".env": "private",
    ".env.example": "KEY=",
    "src/app.ts": "app",
    "src/secrets.ts": "code",
    "config/Server.PEM": "private",
  });
  repository.write({ "build/out.js": "private", "debug.log": "private", "new.ts": "new" });
  repository.git("init", "--quiet", "inner");
  repository.write({ "inner/.gitignore": "local\n", "inner/local": "private", "inner/lib.ts": "" });
  return repository;
}

const repository = createProject();
const boundary = await openBoundary(repository.root);

test.each([
  ["../x", "outside"],
  [join(outside, "notes.txt"), "outside"],
  [".git/config", "git"],
  ["inner/.git/config", "git"],
  [".env", "secret"],
  ["src/.ENV.production", "secret"],
  ["config/Server.PEM", "secret"],
  ["build", "ignored"],
  ["build/out.js", "ignored"],
  ["debug.log", "ignored"],
  ["inner/local", "ignored"],
])("refuses %s", (path, kind) => {
  expect(boundary.check(path)).toMatchObject({ allowed: false, kind });
});

test.each([
  [".", ""],
  ["src/", "src"],
  ["src/../new.ts", "new.ts"],
  ["src/missing.ts", "src/missing.ts"],
  ["..dots", "..dots"],
  [repository.path(".env.example"), ".env.example"],
])("allows %s", (path, relative) => {
  expect(boundary.check(path)).toMatchObject({ allowed: true, relative });
});

test("resolves a path from another folder", () => {
  expect(boundary.check("../new.ts", repository.path("src"))).toMatchObject({ relative: "new.ts" });
});

test("lists just the readable files", () => {
  expect(boundary.files()).toEqual([
    ".env.example",
    ".gitignore",
    "inner/.gitignore",
    "inner/lib.ts",
    "new.ts",
    "src/app.ts",
    "src/secrets.ts",
  ]);
});

test("refuses a file that appeared after it was opened", () => {
  repository.write({ "later.log": "private" });
  expect(boundary.check("later.log").allowed).toBe(false);
});

describe("with links", { tags: "unix" }, () => {
  let linked;
  beforeAll(async () => {
    const project = createProject();
    symlinkSync(join(outside, "deep"), project.path("away"));
    symlinkSync(".env", project.path("alias"));
    symlinkSync("src/app.ts", project.path("shortcut"));
    linked = await openBoundary(project.root);
  });

  test.each([
    ["away/more.txt", "outside"],
    ["away/../notes.txt", "outside"],
    ["missing/../away/more.txt", "outside"],
    ["alias", "secret"],
  ])("refuses %s", (path, kind) => {
    expect(linked.check(path)).toMatchObject({ allowed: false, kind });
  });

  test("allows and lists only the link to a readable file", () => {
    expect(linked.check("shortcut")).toMatchObject({ allowed: true, relative: "src/app.ts" });
    expect(linked.files()).toEqual([...boundary.files(), "shortcut"].toSorted());
  });

  test("no route through the tree reaches a private file", async () => {
    const names = ["..", ".", "away", "alias", "build", "out.js", "notes.txt", "more.txt", "gone"];
    const routes = fc.array(fc.constantFrom(...names, "src", "inner", "local"), { maxLength: 5 });
    const property = fc.property(routes, (route) => {
      const verdict = linked.check(`./${route.join("/")}`);
      if (!verdict.allowed) return;
      expect(["alias", "build/out.js", "inner/local"]).not.toContain(verdict.relative);
      expect(verdict.relative).not.toMatch(/^(\.\.|away)/);
    });
    await fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

test("a folder outside git has no boundary", async () => {
  await expect(openBoundary(outside)).rejects.toThrow("could not list the files");
});
