import { setTimeout as sleep } from "node:timers/promises";
import { installClaude } from "@pugi/testkit/hosts/claude";
import { submit } from "@pugi/testkit/hosts/setup";
import { startModelServer } from "@pugi/testkit/model/server";
import type { Terminal } from "@pugi/testkit/terminal";
import { waitUntil } from "@pugi/testkit/wait";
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

test("after Claude Code's own /rewind, the next prompt offers what the shell changed", async () => {
  const project = createProject();
  model.play(editingAgent(claude, project));
  await using terminal = await claude.openTui(project.root);
  await submit(terminal, "turn 1");
  await terminal.waitFor(/Finished 1\.[^]*done/);

  await submit(terminal, "/rewind");
  await pressUntil(terminal, "Up", /❯ turn 1\n.*tool-1.txt/);
  await pressUntil(terminal, "Enter", /Restore code and conversation/);
  await pressUntil(terminal, "Enter", /^(?![^]*Finished 1)/);
  await terminal.press("C-u");
  await submit(terminal, "What now?");
  expect(await terminal.waitFor("back as they were")).toMatch(/before "turn 1", but not app.txt/);
});

/** A dialog ignores the keys of its first moments. */
async function pressUntil(terminal: Terminal, key: string, wanted: RegExp): Promise<void> {
  async function hasWorked(): Promise<boolean> {
    if (wanted.test(await terminal.text())) return true;
    await terminal.press(key);
    await sleep(1000);
    return false;
  }
  await waitUntil(hasWorked, () => String(wanted));
}
