import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { testHost } from "@pugi/testkit/command";
import { createRepository } from "@pugi/testkit/repository";
import { expect, onTestFinished, test, vi } from "vitest";
import { openProject } from "../../src/project.ts";
import { report, run, view } from "../drive.ts";

async function withOneOfTwoResolved() {
  const repository = createRepository({ "a.txt": "a\n", "b.txt": "b\n" });
  const { folder } = await openProject(testHost({ cwd: repository.root }));
  const { text: resolved } = await run(repository, ["comment", "a.txt:1", "Settled"]);
  const { text: open } = await run(repository, ["comment", "b.txt:1", "Still open"]);
  await run(repository, ["send"]);
  await run(repository, ["resolve", resolved]);
  onTestFinished(() => void vi.useRealTimers());

  async function filesLeftAfter(days) {
    vi.useFakeTimers({ toFake: ["Date"], now: vi.getRealSystemTime() + days * 24 * 3600_000 });
    await (await view(repository)).close("Q");
    const count = (name) => readdirSync(join(folder, name)).length;
    return { notes: count("notes"), originals: count("originals") };
  }
  return { repository, folder, open, filesLeftAfter };
}

test("a thread is forgotten 30 days after it was resolved, and an open one never", async () => {
  const { repository, folder, open, filesLeftAfter } = await withOneOfTwoResolved();
  writeFileSync(join(folder, "notes", "0a.json.1-killed.tmp"), "{");
  expect(await filesLeftAfter(29)).toEqual({ notes: 3, originals: 2 });
  expect(await filesLeftAfter(31)).toEqual({ notes: 1, originals: 1 });
  expect((await report(repository)).comments).toMatchObject([{ id: open, outdated: false }]);
});

test("while a note cannot be read, it and every copy stay", async () => {
  const { folder, filesLeftAfter } = await withOneOfTwoResolved();
  writeFileSync(join(folder, "notes", "0a.json"), '{"version":2}');
  expect(await filesLeftAfter(31)).toEqual({ notes: 2, originals: 2 });
});
