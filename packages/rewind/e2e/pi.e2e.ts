import { submit } from "@pugi/testkit/hosts/setup";
import { startModelServer } from "@pugi/testkit/model/server";
import { installPi } from "@pugi/testkit/pi/install";
import { afterAll, expect, test } from "vitest";
import { createProject, editingAgent } from "./agent.ts";

const model = await startModelServer(() => "");
const pi = await installPi({ modelUrl: model.url, plugins: ["rewind"] });
afterAll(() => model.close());

test("edits by tool and by shell are taken back through /tree, /fork and a resumed session", async () => {
  const project = createProject();
  model.play(editingAgent(pi, project));
  const git = project.gitState();
  const atStart = project.picture();

  await using first = pi.openRpc(project.root);
  await first.prompt("turn 1");
  const afterOne = project.picture();
  await first.prompt("turn 2");
  const afterTwo = project.picture();
  expect(Object.keys(afterTwo)).toEqual(expect.arrayContaining(["tool-2.txt", "made/2"]));

  await Promise.all([first.goTo("turn 1"), first.choose("Restore")]);
  expect(project.picture()).toEqual(atStart);
  await Promise.all([first.goTo("Finished 2."), first.choose("Restore")]);
  expect(project.picture()).toEqual(afterTwo);
  const { sessionFile } = await first.state();
  await first.close();

  await using resumed = pi.openRpc(project.root, { args: ["--session", sessionFile] });
  await Promise.all([resumed.fork("turn 2"), resumed.choose("Restore")]);
  expect(project.picture()).toEqual(afterOne);
  await Promise.all([resumed.goTo("turn 1"), resumed.choose("Restore")]);
  expect(project.picture()).toEqual(atStart);
  await resumed.close();

  expect((await pi.run(project.root, "/rewind-undo --yes")).stdout).toContain("Restored");
  expect(project.picture()).toEqual(afterOne);
  expect(project.gitState()).toEqual(git);
});

test("/rewind is a picker of turns with a diff, and /rewind-undo takes it back", async () => {
  const project = createProject();
  model.play(editingAgent(pi, project));
  const atStart = project.picture();
  await using terminal = await pi.openTui(project.root);
  await submit(terminal, "turn 1");
  await terminal.waitFor("Finished 1.");
  const edited = project.picture();

  await submit(terminal, "/rewind");
  await terminal.waitFor(/› .*before "turn 1"[^]*\+by tool/);
  await terminal.press("Enter");
  await terminal.waitFor(/create {2}dropped.txt +\+1 -0[^]*› Restore/);
  await terminal.press("Enter");
  await terminal.waitFor("/rewind-undo takes this back");
  expect(project.picture()).toEqual(atStart);

  await submit(terminal, "/rewind-undo");
  await terminal.waitFor("› Restore");
  await terminal.press("Enter");
  await terminal.waitFor(/Restored .* before restoring/);
  expect(project.picture()).toEqual(edited);
});
