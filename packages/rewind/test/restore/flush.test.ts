import { fsyncSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { Project } from "../project.ts";

vi.mock("node:fs", { spy: true });

test("a restore of many files makes only a few flushes", async () => {
  const names = Array.from({ length: 60 }, (_, index) => `d${index % 20}/f${index}`);
  const project = Project.create(Object.fromEntries(names.map((name) => [name, "old"])));
  const id = await project.checkpoint();
  project.write(Object.fromEntries(names.map((name) => [name, name])));

  expect((await project.restore(id)).files).toHaveLength(60);
  expect(fsyncSync).toHaveBeenCalledTimes(process.platform === "win32" ? 2 : 5);
});
