import { rmSync } from "node:fs";
import { userOptionsPath } from "@pugi/toolkit/options/load";
import { writePrivate } from "@pugi/toolkit/storage/files";
import { expect, onTestFinished, test } from "vitest";
import { protectPaths } from "../../src/helpers/snapshot/protected-paths.ts";
import { expectRoundTrip, Project } from "../project.ts";

async function setQuadReviewOptions(text: string): Promise<void> {
  await writePrivate(userOptionsPath("quad-review"), text);
  onTestFinished(() => rmSync(userOptionsPath("quad-review")));
}

test("the paths that another plugin has protected stay as they are", async () => {
  const project = Project.create({ a: "a" });
  await protectPaths([project.path("skip"), project.path("audit/journal"), project.path("../a")]);
  const scenario = {
    setup: "echo why > skip",
    change: "rm skip; mkdir audit; echo 1 > audit/journal; echo x > a",
    stays: ["skip", "audit"],
  };
  await expectRoundTrip(scenario, project);
});

test.each(["{ not JSON", '{ "logDir": 1 }'])(
  "%s in quad-review's options does not stop a restore",
  async (text) => {
    await setQuadReviewOptions(text);
    await expectRoundTrip({
      change: "echo x > a; mkdir .pugi; echo 1 > .pugi/quad-review-overrides.jsonl",
      stays: [".pugi"],
    });
  },
);

test("the gate's files are not listed, unless one is named", async () => {
  const project = Project.create({ a: "old" });
  const id = await project.checkpoint();
  const journal = ".pugi/quad-review-overrides.jsonl";
  project.write({
    a: "new",
    [journal]: "1",
    ".pugi/quad-review-log/.gitignore": "*",
    ".pugi/quad-review-log/1.run.json": "",
  });
  expect((await project.run(["show", id])).text).not.toContain(".pugi");
  expect((await project.run(["show", id, journal])).text).toContain("quad-review's records");
});

test("options that were written after the checkpoint stay, and so does what they keep", async () => {
  const project = Project.create({ a: "old" });
  const id = await project.checkpoint();
  project.write({ a: "new", ".pugi/rewind.json": '{ "keep": ["notes"] }', notes: "mine" });
  for (let round = 0; round < 2; round++) await project.restore(id);
  expect(Object.keys(project.picture()).sort()).toEqual([
    ".pugi",
    ".pugi/rewind.json",
    "a",
    "notes",
  ]);

  await project.restore(id, ".pugi/rewind.json");
  expect(project.picture()[".pugi/rewind.json"]).toBeUndefined();
});

test.each([
  ["caf\u00e9", "cafe\u0301"],
  ["cafe\u0301", "caf\u00e9"],
])("a kept path matches whichever way its accent is spelled", async (onDisk, kept) => {
  const project = Project.create({ a: "a" });
  const id = await project.checkpoint();
  project.write({ [`${onDisk}/notes`]: "mine" });
  await project.run(["restore", id, "--yes"], { options: { keep: [kept] } });
  expect(project.read(`${onDisk}/notes`)).toBe("mine");
});
