import { chmodSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { createRepository, TestRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { afterEach, describe, expect, test, vi } from "vitest";
import { rawPath } from "../../src/snapshot/base/paths.ts";
import { signatureOf } from "../../src/snapshot/base/stat.ts";
import { capture, composeTree } from "../../src/snapshot/capture.ts";
import { takeCheckpoint } from "../../src/snapshot/checkpoints.ts";
import { storeBytes } from "../../src/snapshot/gc.ts";
import { hasLoose } from "../../src/snapshot/objects/loose.ts";
import { readManifest } from "../../src/snapshot/objects/manifest.ts";
import { findStore, openStore } from "../../src/snapshot/store/store.ts";
import { capturedFiles, filesOf, gitIn, RESIDENT, storeOf } from "./stores.ts";

afterEach(() => vi.unstubAllEnvs());

test("a capture is the tree that git computes, also with large folders and several threads", async () => {
  const names = Array.from({ length: 5600 }, (_, index) => `d${index % 10}/f${index}`);
  const repository = createRepository({
    ...Object.fromEntries(names.map((name) => [name, ""])),
    "d1.x": "sorts before d1/",
  });
  const store = await openStore({ cwd: repository.path("d1"), resident: RESIDENT });
  for (const name of ["d0/f0", "d9/f999", "d7/f7.x/deep", "d5/f3"]) {
    await capture(store);
    repository.write({ [name]: "changed" });
    const { tree } = await capture(store);
    repository.git("add", name);
    expect(tree).toBe(repository.git("write-tree"));
  }
});

test("a file that git calls clean is still read, as the index may hold a filter's output", async () => {
  const repository = createRepository();
  repository.git("config", "filter.upper.clean", "tr a-z A-Z");
  repository.write({ ".git/info/attributes": "a filter=upper", a: "lower" });
  // Git reads a file again that is as new as the index.
  utimesSync(repository.path("a"), 1e9, 1e9);
  repository.commit("Add");
  repository.write({ ".git/info/attributes": null });
  expect([repository.git("status", "-s"), repository.git("show", ":a")]).toEqual(["", "LOWER"]);

  const store = await storeOf(repository);
  expect(gitIn(store, "show", `${(await capture(store)).tree}:a`)).toBe("lower");
});

describe("the stat cache follows a change of", () => {
  const changes: Record<string, (repository: TestRepository) => void> = {
    "a nested .gitignore": (repository) => repository.write({ "src/.gitignore": "x\n!*.log" }),
    "a .gitignore that ignores itself": (repository) =>
      repository.write({ "self/.gitignore": ".gitignore" }),
    "info/exclude": (repository) => repository.write({ ".git/info/exclude": "x" }),
    "the global ignore file": () => writeFiles(process.env.HOME, { ".config/git/ignore": "x" }),
    "the index": (repository) => repository.git("add", "--force", "src/deep/y.log"),
    "a file into a folder of the same name": (repository) => {
      repository.write({ out: null, "out/o": "" });
    },
  };

  test.each(Object.entries(changes))("%s", async (_, change) => {
    vi.stubEnv("HOME", scratchFolder("home"));
    const repository = createRepository({ ".gitignore": "*.log\nout/" });
    repository.write({
      "src/deep/x": "",
      "src/deep/y.log": "",
      "self/.gitignore": "*",
      "self/z": "",
      out: "",
    });
    const store = await storeOf(repository);
    const before = await capturedFiles(store);
    change(repository);

    const globalIgnore = `core.excludesFile=${process.env.HOME}/.config/git/ignore`;
    const listed = repository.git(
      "-c",
      globalIgnore,
      "ls-files",
      "--cached",
      "--others",
      "--exclude-standard",
    );
    const after = await capturedFiles(store);
    expect(after).toEqual(listed.split("\n").sort());
    expect(after).not.toEqual(before);
  });
});

test("a file as young as a tick of its clock gets a signature that nothing matches", () => {
  const signature = (ctimeMs: number) =>
    signatureOf({ mtimeMs: 0, ctimeMs, size: 0, ino: 0, mode: 0 }, 10_000).ctimeMs;
  expect([9990.5, 9900.5, 8000, 7000].map(signature)).toEqual([-1, 9900.5, -1, 7000]);
});

test("committed files are not stored a second time, in a linked worktree either", async () => {
  const main = createRepository({ big: crypto.getRandomValues(new Uint8Array(60_000)) });
  main.git("gc", "--quiet");
  const linked = new TestRepository(scratchFolder("linked"));
  main.git("worktree", "add", "--quiet", linked.root);
  for (const repository of [main, linked]) {
    const store = await storeOf(repository);
    const { tree } = await capture(store);
    expect(hasLoose(store, main.git("hash-object", "big"))).toBe(false);
    expect(gitIn(store, "cat-file", "-s", `${tree}:big`)).toBe("60000");
    expect(storeBytes(store)).toBeLessThan(60_000);
  }
});

describe("caps", () => {
  const limits = { untrackedFileBytes: 5000, untrackedTotalBytes: 100 * 4096 };

  test("apply to untracked files alone", async () => {
    const repository = createRepository({ tracked: "x".repeat(6000) });
    repository.write({ untracked: "x".repeat(6000) });
    const store = await storeOf(repository, limits);
    expect((await capture(store)).skipped).toMatchObject([{ path: "untracked", reason: "large" }]);
    repository.git("add", "untracked");
    expect(await capturedFiles(store)).toEqual(["tracked", "untracked"]);
  });

  test("name what a downloaded folder loses, keep room for new source, and lift with its removal", async () => {
    const repository = createRepository({ "src/a": "" });
    for (let index = 0; index < 120; index++) repository.write({ [`deps/f${index}`]: "" });
    repository.write({ "later/small": "" });
    const store = await storeOf(repository, limits);
    const { skipped } = await capture(store);
    expect(skipped.map(({ reason }) => reason)).toEqual(Array(32).fill("budget"));
    expect(await capturedFiles(store)).toContain("later/small");

    for (let index = 0; index < 30; index++) repository.write({ [`more/d${index}/f`]: "" });
    repository.write({ "src/new": "" });
    expect(await capturedFiles(store)).toContain("src/new");
    expect((await capture(store)).skipped).toContainEqual(
      expect.objectContaining({ path: "more/d9/f", reason: "budget" }),
    );
    repository.write({ deps: null });
    expect((await capture(store)).skipped).toEqual([]);
  });
});

describe("the store", () => {
  test("is made only on demand, and never captures itself", async () => {
    const repository = createRepository({ a: "" });
    vi.stubEnv("PUGI_HOME", repository.path("state"));
    expect(findStore({ cwd: repository.root })).toBeUndefined();
    const store = await storeOf(repository);
    expect(await capturedFiles(store)).toEqual(["a"]);
  });

  test("is private", { tags: "unix" }, async () => {
    const store = await storeOf(createRepository({ a: "" }));
    await capture(store);
    const open = readdirSync(store.root, { recursive: true, encoding: "utf8" }).filter((name) => {
      return statSync(join(store.root, name)).mode & 0o077;
    });
    expect(open).toEqual([]);
  });

  test("of a plain folder is its own, even when the home folder is a repository", async () => {
    const home = createRepository({ ".gitignore": "*" });
    for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home.root);
    home.write({ "project/a": "" });
    expect(await capturedFiles(await storeOf({ root: home.path("project") }))).toEqual(["a"]);
  });

  test("recovers when its objects are wiped", async () => {
    const store = await storeOf(createRepository({ "src/a": "a" }));
    await capturedFiles(store);
    rmSync(join(store.gitDir, "objects"), { recursive: true });
    const { tree } = await capture(await storeOf({ root: store.worktree }));
    expect(gitIn(store, "show", `${tree}:src/a`)).toBe("a");
  });
});

describe("a capture fails, and gives no older tree, when git", () => {
  test("cannot read the repository", async () => {
    const repository = createRepository({ a: "" });
    const store = await openStore({ cwd: repository.root, resident: RESIDENT });
    await capture(store);
    repository.write({
      ".git/index": "garbage that is long enough to be taken for an index",
      b: "",
    });
    await expect(capture(store)).rejects.toThrow("git ls-files failed");
  });

  test.each(["ls-files", "check-ignore"])(
    "never answers, starting with %s",
    { tags: "unix" },
    async (command) => {
      const repository = createRepository({ a: "" });
      await capture(await storeOf(repository));
      repository.write(command === "ls-files" ? { ".git/index": null } : { untracked: "" });
      const store = await storeOf(repository, { gitDeadlineMs: 50 });
      const bin = scratchFolder("bin");
      writeFiles(bin, { git: "#!/bin/sh\nexec sleep 600\n" });
      chmodSync(join(bin, "git"), 0o755);
      vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
      await expect(capture(store)).rejects.toThrow("gave no answer");
    },
  );
});

test("composeTree takes the named files from another tree", async () => {
  const repository = createRepository({ a: "1", b: "1", "gone/c": "1", swap: "1" });
  const store = await storeOf(repository);
  const base = (await capture(store)).tree;
  repository.write({ a: "2", b: "2", gone: null, swap: null, "swap/é": "2" });
  const from = (await capture(store)).tree;

  const tree = await composeTree(store, base, from, ["a", "gone/c", "swap", rawPath("swap/é")]);
  expect(filesOf(store, tree)).toEqual(["a", "b", '"swap/\\303\\251"']);
  expect(["a", "b"].map((name) => gitIn(store, "show", `${tree}:${name}`))).toEqual(["2", "1"]);
});

test(
  "a private top folder does not make the permissions of every file unusual",
  { tags: "unix" },
  async () => {
    const repository = createRepository({ "data/a": "", "data/b": "", "data/c": "" });
    chmodSync(repository.root, 0o700);
    for (const name of ["a", "b", "c"]) chmodSync(repository.path(`data/${name}`), 0o644);
    chmodSync(repository.path("data"), 0o755);
    const store = await openStore({ cwd: repository.root });
    const { manifest } = await takeCheckpoint(store, { moment: "manual" });
    expect(readManifest(store, manifest)).toMatchObject({ umask: 0o022, modes: [] });
  },
);

test.for([
  { state: "on a branch", command: "switch -qc work/one", branch: "work/one", isBorn: true },
  { state: "detached", command: "switch -q --detach", branch: undefined, isBorn: true },
  { state: "without a commit", command: "switch -q --orphan new", branch: "new", isBorn: false },
  { state: "also a tag", command: "update-ref refs/tags/HEAD main", branch: "main", isBorn: true },
])("a capture knows a HEAD that is $state", async ({ command, branch, isBorn }) => {
  const repository = createRepository({ a: "a" });
  const commit = isBorn ? repository.git("rev-parse", "main") : undefined;
  repository.git(...command.split(" "));
  const store = await storeOf(repository);
  const { heads } = readManifest(store, (await capture(store)).manifest);
  expect(heads).toEqual([{ path: "", branch, commit }]);
});

test("the packed files of every nested repository are shared, not stored again", async () => {
  const outer = createRepository({ a: "a" });
  const ids = ["one", "two", "three"].map((name) => {
    outer.git("init", "--quiet", name);
    const inner = new TestRepository(outer.path(name));
    inner.commit("Add", { file: name });
    inner.git("repack", "-adq");
    return inner.git("rev-parse", ":file");
  });
  const store = await storeOf(outer);
  await capture(store);
  expect(ids.filter((id) => hasLoose(store, id))).toEqual([]);
  expect(ids.map((id) => gitIn(store, "show", id))).toEqual(["one", "two", "three"]);
});
