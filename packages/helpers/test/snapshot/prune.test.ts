import { existsSync, mkdirSync, renameSync, rmSync, statfsSync } from "node:fs";
import { createRepository, TestRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { DAY_MS } from "@pugi/toolkit/storage/age";
import { afterEach, expect, test, vi } from "vitest";
import { capture } from "../../src/snapshot/capture.ts";
import { takeCheckpoint } from "../../src/snapshot/checkpoints.ts";
import { storeBytes } from "../../src/snapshot/gc.ts";
import { loosePath } from "../../src/snapshot/objects/loose.ts";
import { prune, pruneIfDue, setRetention } from "../../src/snapshot/prune.ts";
import { listCheckpoints, type Trigger } from "../../src/snapshot/store/log.ts";
import { pin, readPin } from "../../src/snapshot/store/pins.ts";
import { markLive } from "../../src/snapshot/store/sessions.ts";
import type { Store } from "../../src/snapshot/store/store.ts";
import { gitIn, storeOf } from "./stores.ts";

// The clock moves and the machine's start does not.
vi.mock("node:os", async (original) => ({ ...(await original()), uptime: () => 1e9 }));
vi.mock("node:fs", { spy: true });
afterEach(() => vi.useRealTimers());

function passDays(days: number): void {
  vi.setSystemTime(Date.now() + days * DAY_MS);
}

function save(repository: TestRepository, store: Store, label: string, trigger?: Partial<Trigger>) {
  repository.write({ a: `content of ${label}` });
  return takeCheckpoint(store, { moment: "manual", label, ...trigger });
}

async function labels(store: Store) {
  return (await listCheckpoints(store)).map(({ label }) => label);
}

function allContent(store: Store): string {
  return gitIn(store, "cat-file", "--batch-all-objects", "--batch");
}

test("age drops checkpoints and their bytes, but no live session and nothing pinned", async () => {
  const repository = createRepository();
  const store = await storeOf(repository);
  await save(repository, store, "old", { session: "closed" });
  await save(repository, store, "still open", { session: "open" });
  await markLive({ ...store, resident: true }, "open");
  await save(repository, store, "resumed", { session: "resumed" });
  repository.write({ a: "content of baseline" });
  const baseline = await capture(store);
  await pin(store, "review/one", baseline);
  repository.write({ a: "content of glance" });
  await capture(store);
  passDays(31);
  await markLive(store, "resumed");
  await save(repository, store, "new");

  expect(await prune(store)).toMatchObject({ removed: 1, kept: 3 });
  expect(await labels(store)).toEqual(["still open", "resumed", "new"]);
  expect((await readPin(store, "review/one"))?.tree).toBe(baseline.tree);
  expect(allContent(store)).toContain("content of baseline");
  expect(allContent(store)).not.toMatch(/content of (old|glance)/);

  await pin(store, "review/one", await capture(store));
  await prune(store);
  expect(allContent(store)).not.toContain("content of baseline");
});

test("size drops the oldest first, and no undo point", async () => {
  const repository = createRepository();
  const store = await storeOf(repository);
  for (const label of ["undo", "1", "2", "3", "4"]) {
    repository.write({
      noise: Buffer.concat([1, 2, 3, 4].map(() => crypto.getRandomValues(new Uint8Array(65_536)))),
    });
    await save(repository, store, label, { moment: label === "undo" ? "undo" : "manual" });
  }
  await setRetention(store, { keepDays: 30, maxStoreMegabytes: 1 });
  expect((await prune(store)).bytes).toBeLessThan(1024 * 1024);
  expect(await labels(store)).toEqual(["undo", "3", "4"]);
});

test("history that the user purged leaves the store, and checkpoints keep what they need", async () => {
  const repository = createRepository({ secret: "hunter2" });
  repository.commit("Remove the secret", { secret: null, a: "needed later" });
  repository.git("gc", "--quiet");
  const store = await storeOf(repository);
  const { tree } = await takeCheckpoint(store, { moment: "manual" });
  expect(allContent(store)).toContain("hunter2");

  repository.git("update-ref", "-d", "HEAD");
  repository.commit("Start again", { a: "rewritten" });
  repository.git("reflog", "expire", "--expire=now", "--all");
  repository.git("gc", "--quiet", "--prune=now");
  vi.mocked(statfsSync).mockReturnValueOnce({ bavail: 0, bsize: 4096 });
  await prune(store);
  expect(allContent(store), "nothing is repacked on a full disk").toContain("hunter2");

  for (let round = 0; round < 2; round++) {
    await prune(store);
    expect(allContent(store)).not.toContain("hunter2");
    expect(gitIn(store, "show", `${tree}:a`)).toBe("needed later");
  }
  expect(gitIn(store, "fsck", "--full", "--no-dangling", tree)).toBe("");
});

test("two worktrees do not keep each other's dropped packs, whose size counts until they go", async () => {
  const main = createRepository({
    secret: "hunter2",
    noise: crypto.getRandomValues(new Uint8Array(65_000)),
  });
  main.commit("Remove the secret", { secret: null, noise: null, a: "a" });
  main.git("gc", "--quiet");
  const linked = new TestRepository(scratchFolder("linked"));
  main.git("worktree", "add", "--quiet", "--detach", linked.root);
  const stores = [await storeOf(main), await storeOf(linked)];
  for (const store of stores) await takeCheckpoint(store, { moment: "manual" });
  const sizeBefore = storeBytes(stores[0]);

  main.git("update-ref", "-d", "HEAD");
  linked.git("checkout", "--quiet", main.commit("Start again", { a: "a" }));
  main.git("reflog", "expire", "--expire=now", "--all");
  main.git("gc", "--quiet", "--prune=now");
  expect(storeBytes(stores[0])).toBeGreaterThan(sizeBefore + 65_000);
  for (const store of stores) {
    await prune(store);
    expect(allContent(store)).not.toContain("hunter2");
  }
});

test("pruning comes due daily, and removes the store of a project that is long gone", async () => {
  const gone = await storeOf(createRepository({ a: "" }));
  await capture(gone);
  rmSync(gone.worktree, { recursive: true });
  const repository = createRepository();
  const store = await storeOf(repository);
  await setRetention(store, { keepDays: 0, maxStoreMegabytes: 100 });
  await pruneIfDue(store);
  await save(repository, store, "today");
  await pruneIfDue(store);
  expect([await labels(store), existsSync(gone.root)]).toEqual([["today"], true]);

  passDays(31);
  await pruneIfDue(store);
  expect([await labels(store), existsSync(gone.root)]).toEqual([[], false]);
});

test("a tree that cannot be read for a moment keeps its files, and a lost one stops nothing", async () => {
  const repository = createRepository();
  const store = await storeOf(repository);
  const tree = loosePath(store, (await save(repository, store, "first")).tree);
  await save(repository, store, "second");

  // Unlike a change of permissions, a folder in its place stops root from reading it too.
  renameSync(tree, `${store.root}/aside`);
  mkdirSync(tree);
  await expect(prune(store)).rejects.toThrow("damaged");
  rmSync(tree, { recursive: true });
  renameSync(`${store.root}/aside`, tree);
  expect(allContent(store)).toContain("content of first");

  rmSync(tree);
  expect(await prune(store)).toMatchObject({ kept: 2 });
});
