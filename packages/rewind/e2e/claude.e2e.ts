import { installClaude } from "@pugi/testkit/hosts/claude";
import { startModelServer } from "@pugi/testkit/model/server";
import { afterAll, expect, test } from "vitest";
import { createProject, editingAgent, idBefore } from "./agent.ts";

const model = await startModelServer(() => "");
const claude = await installClaude({ modelUrl: model.url, plugins: ["rewind"] });
afterAll(() => model.close());

test("hooks take the checkpoints, and commands list, restore and undo", async () => {
  const project = createProject();
  model.play(editingAgent(claude, project));
  const atStart = project.picture();
  const { sessionId: resume } = await claude.run(project.root, "turn 1");
  const edited = project.picture();
  expect(Object.keys(edited)).toEqual(expect.arrayContaining(["tool-1.txt", "made/1"]));

  const list = await claude.run(project.root, "/rewind-files list", { resume });
  const id = idBefore("turn 1", list.stdout);
  await claude.run(project.root, `/rewind-files restore ${id} --yes`, { resume });
  expect(project.picture()).toEqual(atStart);
  await claude.run(project.root, "/rewind-undo --yes", { resume });
  expect(project.picture()).toEqual(edited);

  await claude.run(project.root, "What now?", { resume });
  expect(model.requests.at(-1)?.raw).toContain("the user restored these paths");
});
