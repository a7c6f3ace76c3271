import { writeFiles } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { readPin } from "../src/helpers/snapshot/store/pins.ts";
import sample from "./fixtures/store-v1.json" with { type: "json" };
import { Project } from "./project.ts";

// The sample holds one turn, and a restore of it that was killed. It must never be regenerated.
test("a store of format 1 still opens, and its restore can be finished and taken back", async () => {
  const project = Project.withoutGit({});
  const store = await project.store();
  writeFiles(store.root, sample.records);
  for (const [path, base64] of Object.entries(sample.objects)) {
    writeFiles(store.root, { [path]: Buffer.from(base64, "base64") });
  }

  const { checkpoints } = await project.json("list");
  expect(checkpoints.map(({ moment }) => moment)).toEqual(["undo", "after", "before", "start"]);
  expect((await readPin(store, "rewind/undo"))?.tree).toBe(checkpoints[0].tree);
  await project.json("finish", "--yes");
  expect(project.picture()).toEqual({
    empty: "40755 ",
    key: "100600 old\r\n",
    link: "120777 key",
    ".gitignore": "100644 *.log",
  });

  await project.restore(checkpoints[0].id);
  expect([project.read("key"), project.read("src/é")]).toEqual(["new\n", "added\n"]);
  await project.json("prune");
  await project.expectValidStore();
});
