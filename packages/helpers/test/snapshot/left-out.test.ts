import { readSync, truncateSync, writeFileSync } from "node:fs";
import { createRepository, TestRepository } from "@pugi/testkit/repository";
import { afterEach, expect, test, vi } from "vitest";
import { capture } from "../../src/snapshot/capture.ts";
import { searchLeftOut } from "../../src/snapshot/left-out-folders.ts";
import { leftOutChanges } from "../../src/snapshot/left-out.ts";
import { readManifest, writeManifest } from "../../src/snapshot/objects/manifest.ts";
import { setSavesIgnored } from "../../src/snapshot/store/settings.ts";
import { capturedFiles, filesOf, storeOf } from "./stores.ts";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, readSync: vi.fn(fs.readSync) };
});
afterEach(() => vi.mocked(readSync).mockReset());

function describeAll(changes) {
  return changes.map(({ path, change }) => `${path} ${change}`);
}

test.each([true, false])(
  "what was left out is named once it changes, goes or comes (saved: %s)",
  async (saves) => {
    const repository = createRepository({ ".gitignore": "*.env\nbuild/\ndist/" });
    repository.write({
      "same.env": "",
      "edited.env": "1",
      "gone.env": "",
      "build/a": "",
      "dist/a": "",
      notes: "",
    });
    const store = await storeOf(repository);
    await setSavesIgnored(store, saves);
    await capturedFiles(store);
    const before = await capture(store);
    repository.write({
      "edited.env": "2",
      "gone.env": null,
      "new.env": "",
      "build/b": "",
      ".git/info/exclude": "notes",
    });

    expect(describeAll(leftOutChanges(store, before, await capture(store)))).toEqual([
      "build changed",
      "edited.env changed",
      "gone.env gone",
      "new.env new",
      "notes changed",
    ]);
  },
);

test("a folder that is too large to search says so, and leaves the others their share", async () => {
  const repository = createRepository({ ".gitignore": "big/\nsmall/" });
  const many = Array.from({ length: 20 }, (_, index) => [`big/${index}`, ""]);
  repository.write({ ...Object.fromEntries(many), "small/deep/file": "1" });
  const store = await storeOf(repository, { searchedPaths: 10 });
  const before = { ...(await capture(store)), time: Date.now() };
  await capturedFiles(store);
  repository.write({ "small/deep/file": "2" });

  const now = await capture(store);
  const { changes, unchecked } = await searchLeftOut(store, before, now);
  expect(describeAll(changes)).toEqual(["small changed"]);
  expect(unchecked).toMatchObject([{ path: "big" }]);
  const earlier = { ...now, time: before.time };
  expect((await searchLeftOut(store, before, earlier)).changes).toEqual([]);
});

test("a checkpoint of the first release, which has no sizes or times, is compared by its own time", async () => {
  const repository = createRepository({ ".gitignore": "*.env" });
  repository.write({ "same.env": "", "edited.env": "" });
  const store = await storeOf(repository);
  await capturedFiles(store);
  const { tree, manifest, skipped } = await capture(store);
  const bare = skipped.map(({ path, reason }) => ({ path, reason }));
  const old = {
    tree,
    time: Date.now(),
    manifest: writeManifest(store, {
      ...readManifest(store, manifest),
      skipped: bare,
      heads: undefined,
    }),
  };
  await capturedFiles(store);
  repository.write({ "edited.env": "2" });
  expect(describeAll(leftOutChanges(store, old, await capture(store)))).toEqual([
    "edited.env changed",
  ]);
});

test("ignored files are saved up to a size for each and for each folder", async () => {
  const repository = createRepository({ ".gitignore": "*.o\n.env" });
  repository.write({
    "lib/1.o": "",
    "lib/2.o": "",
    "lib/3.o": "",
    "next/.env": "",
    "next/big.o": "x".repeat(101),
  });
  const store = await storeOf(repository, { ignoredFileBytes: 100, ignoredFolderBytes: 2 * 4096 });
  const saved = async () =>
    (await capture(store)).skipped.filter(({ id }) => id).map(({ path }) => path);
  expect(await saved(), "nothing is saved until a plugin asks").toEqual([]);
  await setSavesIgnored(store, true);
  expect(await saved()).toEqual(["lib/1.o", "lib/2.o", "next/.env"]);
});

test("nested repositories are held up to a number of files, and each follows its own index", async () => {
  const outer = createRepository();
  for (const name of ["one", "two"]) {
    outer.git("init", "--quiet", name);
    new TestRepository(outer.path(name)).commit("Start", { ".gitignore": "*.log", a: "" });
  }
  outer.write({ "one/deep/x.log": "" });
  const store = await storeOf(outer, { nestedFiles: 3 });
  expect(await capturedFiles(store)).toEqual(["one/.gitignore", "one/a"]);
  expect((await capture(store)).skipped).toMatchObject([
    { path: "one/deep/x.log" },
    { path: "two", reason: "repository" },
  ]);
  outer.git("-C", "one", "add", "--force", "deep/x.log");
  expect(await capturedFiles(store)).toContain("one/deep/x.log");
});

test.each([
  [1, ["a", "big"]],
  [Infinity, ["a"]],
])("a large file that is rewritten during %s reads affects only itself", async (rewrites, held) => {
  const content = Buffer.alloc(3 * 1024 * 1024, "x");
  const repository = createRepository();
  repository.write({ a: "a", big: content });
  const store = await storeOf(repository);
  const { readSync: realRead } = await vi.importActual("node:fs");
  let left = rewrites;
  vi.mocked(readSync).mockImplementation((file, buffer, offset, length, position) => {
    const isMidFile = position > 0 && left-- > 0;
    if (isMidFile) truncateSync(repository.path("big"));
    const read = realRead(file, buffer, offset, length, position);
    if (isMidFile) writeFileSync(repository.path("big"), content);
    return read;
  });

  const { tree, skipped } = await capture(store);
  expect(filesOf(store, tree)).toEqual(held);
  expect(skipped.map(({ reason }) => reason)).toEqual(held.includes("big") ? [] : ["changing"]);
  left = 0;
  expect(await capturedFiles(store)).toEqual(["a", "big"]);
});
