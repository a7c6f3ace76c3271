import { utimesSync } from "node:fs";
import { createRepository, TestRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { readCache } from "../../src/snapshot/cache.ts";
import { listCheckpoints, takeCheckpoint } from "../../src/snapshot/checkpoints.ts";
import type { Store } from "../../src/snapshot/store.ts";
import { verifyAll } from "../../src/snapshot/verify.ts";
import { capturedFiles, gitIn, storeOf } from "./stores.ts";

/** Git reads a file that is as new as the index, so these are made older. */
function commitOld(repository: TestRepository, files: Record<string, string>): void {
  repository.write(files);
  for (const name of Object.keys(files)) utimesSync(repository.path(name), 1e9, 1e9);
  repository.commit("Add");
  repository.git("gc", "--quiet");
}

function unread(store: Store): string[] {
  const rows = readCache(store)?.top.entries() ?? [];
  return rows.filter(({ kind }) => kind === "seeded").map(({ name }) => name);
}

test("a first checkpoint that is out of time reads only what the index cannot vouch for", async () => {
  const repository = createRepository();
  repository.git("config", "filter.upper.clean", "tr a-z A-Z");
  const files = {
    ".gitattributes": "filtered filter=upper\ncrlf text\n",
    assumed: "old",
    crlf: "a\r\n",
    edited: "old",
    filtered: "lower",
    plain: "plain",
  };
  commitOld(repository, files);
  repository.git("update-index", "--assume-unchanged", "assumed");
  repository.write({ assumed: "new", edited: "new" });

  const store = await storeOf(repository, { seedAboveFiles: 5, seedAfterMs: 0 });
  await capturedFiles(store);
  const { tree } = await takeCheckpoint(store, { moment: "manual" });
  expect(unread(store)).toEqual([".gitattributes", "plain"]);
  for (const name of Object.keys(files)) {
    expect(gitIn(store, "rev-parse", `${tree}:${name}`), name).toBe(
      repository.git("hash-object", "--no-filters", name),
    );
  }
});

test("a linked worktree is seeded from its own index", async () => {
  const main = createRepository();
  commitOld(main, { a: "main" });
  const linked = new TestRepository(scratchFolder("linked"));
  main.git("worktree", "add", "--quiet", linked.root);
  commitOld(linked, { a: "side" });

  const store = await storeOf(linked, { seedAboveFiles: 0, seedAfterMs: 0 });
  await capturedFiles(store);
  expect(unread(store)).toEqual(["a"]);
  expect(gitIn(store, "show", `${readCache(store)?.top.id(0)}:a`)).toBe("side");
});

function withRemovedFilter(): TestRepository {
  const repository = createRepository();
  repository.git("config", "filter.upper.clean", "tr a-z A-Z");
  repository.write({ ".git/info/attributes": "a filter=upper" });
  commitOld(repository, { "src/a": "lower" });
  repository.write({ ".git/info/attributes": null });
  return repository;
}

test("a large checkout is read in full while there is time", async () => {
  const store = await storeOf(withRemovedFilter(), { seedAboveFiles: 0, seedAfterMs: Infinity });
  await capturedFiles(store);
  expect(gitIn(store, "show", `${readCache(store)?.top.id(0)}:src/a`)).toBe("lower");
});

test("a same-length filter that has since been removed is found out, and the checkpoint mended", async () => {
  const store = await storeOf(withRemovedFilter(), { seedAboveFiles: 0, seedAfterMs: 0 });
  await capturedFiles(store);
  const { id, tree } = await takeCheckpoint(store, { moment: "manual" });
  expect(gitIn(store, "show", `${tree}:src/a`)).toBe("LOWER");

  await verifyAll(store);
  const [mended] = await listCheckpoints(store);
  expect(mended?.id).toBe(id);
  expect(gitIn(store, "show", `${mended?.tree}:src/a`)).toBe("lower");
  expect(readCache(store)?.summary.hasSeeds).toBe(false);
});
