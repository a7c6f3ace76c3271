import { installOpenCode } from "@pugi/testkit/hosts/opencode";
import { startModelServer } from "@pugi/testkit/model/server";
import { waitUntil } from "@pugi/testkit/wait";
import { afterAll, expect, test } from "vitest";
import { createProject, editingAgent, idBefore } from "./agent.ts";

const model = await startModelServer(() => "");
const opencode = await installOpenCode({ modelUrl: model.url, plugins: ["rewind"] });
afterAll(() => model.close());

test("/rewind and /rewind-undo work beside OpenCode's own undo", async () => {
  const project = createProject();
  // Enough files for a second sweeping thread, and a name that only bytes can hold.
  project.sh(`mkdir many; cd many; seq 5200 | xargs touch; touch "$(printf 'caf\\351')"`);
  model.play(editingAgent(opencode, project));
  const atStart = project.picture();
  await using server = await opencode.serve(project.root);
  const session = await server.newSession();
  await session.prompt("turn 1");
  const edited = project.picture();
  expect(Object.keys(edited)).toEqual(expect.arrayContaining(["tool-1.txt", "made/1"]));

  const id = idBefore("turn 1", await session.command("rewind", "list"));
  project.sh("rm many/caf*");
  expect(await session.command("rewind", `restore ${id} --yes`)).toContain("Restored");
  expect(project.picture()).toEqual(atStart);
  await session.command("rewind-undo", "--yes");
  expect(project.read("app.txt")).toBe("one\n1\n");

  const prompt = (await session.messages()).find(({ text }) => text === "turn 1");
  await server.request("POST", `/session/${session.id}/revert`, { messageID: prompt?.id });
  const other = await server.newSession();
  await waitUntil(
    async () => (await other.command("rewind", "list")).includes("after the host's own undo"),
    () => "a safety checkpoint",
  );
});
