import { writeFiles } from "@pugi/testkit/repository";
import { expect, test } from "vitest";
import { readPin } from "../src/helpers/snapshot/store/pins.ts";
import leftOutSample from "./fixtures/store-v1-left-out.json" with { type: "json" };
import sample from "./fixtures/store-v1.json" with { type: "json" };
import { Project } from "./project.ts";

async function installSample(project: Project, { records, objects }) {
  const store = await project.store();
  writeFiles(store.root, records);
  for (const [path, base64] of Object.entries(objects)) {
    writeFiles(store.root, { [path]: Buffer.from(base64, "base64") });
  }
  return store;
}

// The sample holds one turn, and a restore of it that was killed. It must never be regenerated.
test(
  "a store of format 1 still opens, and its restore can be finished and taken back",
  { tags: "unix" },
  async () => {
    const project = Project.withoutGit({});
    const store = await installSample(project, sample);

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
  },
);

// The first release left out this sample's nested repository and its .env.
test("what an older checkpoint left out is named, and never taken for new", async () => {
  const project = Project.withoutGit({ ".gitignore": ".env\n", a: "new", "api/i.js": "edited" });
  project.git("init", "--quiet", "api");
  await installSample(project, leftOutSample);

  const [{ id }] = (await project.json("list")).checkpoints;
  expect(await project.restore(id)).toMatchObject({
    kept: [{ path: "api", reason: "repository" }],
    lost: [{ path: ".env", reason: "ignored" }],
    warnings: [],
  });
  expect([project.read("a"), project.read("api/i.js")]).toEqual(["old\n", "edited"]);
});
