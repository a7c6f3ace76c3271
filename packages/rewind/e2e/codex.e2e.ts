import { installCodex } from "@pugi/testkit/hosts/codex";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { afterAll, expect, test } from "vitest";
import { createProject, editingAgent, idBefore } from "./agent.ts";

const model = await startModelServer(() => "");
const codex = await installCodex({ modelUrl: model.url, plugins: ["rewind"] });
afterAll(() => model.close());

test("hooks take the checkpoints, and the skill lists, restores and undoes", async () => {
  const project = createProject();
  model.play(editingAgent(codex, project));
  const atStart = project.picture();
  const { sessionId: resume } = await codex.run(project.root, "turn 1", {
    sandbox: "workspace-write",
  });
  const edited = project.picture();
  expect(Object.keys(edited)).toEqual(expect.arrayContaining(["tool-1.txt", "made/1"]));

  async function useSkill(line: string, sandbox?: string) {
    model.play(steps({ toolCalls: [codex.skillCall("rewind", line)] }, "Done."));
    return (await codex.run(project.root, "$rewind", { resume, sandbox })).commands[0];
  }
  const id = idBefore("turn 1", (await useSkill("list", "workspace-write"))?.output);
  await useSkill(`restore ${id} --yes`);
  expect(project.picture()).toEqual(atStart);
  await useSkill("undo --yes");
  expect(project.picture()).toEqual(edited);
});
