import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { blobReader } from "../../src/changes/blob-reader.ts";

const TEXTS = { empty: "", large: "a line é\n".repeat(100_000), short: "no line feed" };

function openReader() {
  const repository = createRepository(TEXTS);
  const trace = join(scratchFolder(), "trace");
  const readBlob = blobReader({ root: repository.root, env: { GIT_TRACE: trace } });
  const ids = new Map(
    Object.keys(TEXTS).map((name) => [name, repository.git("rev-parse", `:${name}`)]),
  );
  return {
    read: (name) => readBlob(ids.get(name) ?? "1".repeat(40)),
    processes: () => readFileSync(trace, "utf8").match(/cat-file/g).length,
  };
}

test("texts that are asked for together come whole, from one process", async () => {
  const { read, processes } = openReader();
  const names = ["short", "large", "empty", "large", "short"];
  expect(await Promise.all(names.map(read))).toEqual(names.map((name) => TEXTS[name]));
  expect(processes()).toBe(1);
  expect(await read("short")).toBe(TEXTS.short);
  expect(processes()).toBe(2);
});

test("a missing object is an error for its reader alone", async () => {
  const { read } = openReader();
  const [missing, short] = [read("missing"), read("short")];
  await expect(missing).rejects.toThrow(/object 1{40} is missing/);
  expect(await short).toBe(TEXTS.short);
});
