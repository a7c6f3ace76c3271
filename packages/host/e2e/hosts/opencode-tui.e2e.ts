import { installOpenCode } from "@pugi/testkit/hosts/opencode";
import { submit } from "@pugi/testkit/hosts/setup";
import { createRepository } from "@pugi/testkit/repository";
import { afterAll, expect, test } from "vitest";
import { probeSetup } from "../probe.ts";

const { setup, model, waitForHook, waitForRequest } = await probeSetup();
const opencode = await installOpenCode(setup);
const terminal = await opencode.openTui(createRepository({ "a.txt": "one\n" }).root);
afterAll(() => terminal.close());

test("a command posts its result and keeps a status line", async () => {
  await submit(terminal, "/probe tell");
  await terminal.waitFor(/A private heading[^]*first note[^]*told[^]*probe is watching/);
  expect(model.requests).toEqual([]);
});

test("progress is shown, and Esc cancels", async () => {
  await submit(terminal, "/probe wait");
  await terminal.waitFor(/first seat is reading\s+second seat is reading/);
  await terminal.press("Escape");
  expect(await terminal.waitFor("Cancelled.")).not.toContain("first seat");
});

test("a choice is made in OpenCode's dialog, or backed out of", async () => {
  await submit(terminal, "/probe pick");
  await terminal.waitFor("Which fruit?");
  await terminal.press("Down", "Enter");
  await terminal.waitFor("picked 1");
  await submit(terminal, "/probe pick");
  await terminal.waitFor("Which fruit?");
  await terminal.press("Escape");
  expect(await terminal.waitFor(/picked 1[^]*picked/)).toContain("picked undefined");
});

test("a question of several lines keeps them apart", async () => {
  await submit(terminal, "/probe pick preview");
  await terminal.waitFor(/preview *\n *Which fruit\?/);
  await terminal.press("Enter");
  expect(await terminal.waitFor("picked 0")).toContain("probe is watching");
});

test("a screen gets the terminal, can hand it to another program, and restores it", async () => {
  await submit(terminal, "/probe keys");
  await terminal.waitFor("size 100x40");
  await terminal.press("j", "Escape");
  await terminal.waitFor("seen j escape");
  await terminal.resize(90, 36);
  await terminal.waitFor("size 90x36");
  await terminal.press("e");
  await terminal.waitFor("in the editor");
  await terminal.press("Enter");
  await terminal.waitFor("seen j escape e");
  await terminal.press("w", "q");
  await terminal.waitFor("closed after 4 inputs");
  expect(await waitForRequest("Sent from the screen.")).toMatchObject({ model: "m1" });
});

test.each([
  ["!", "The screen broke."],
  ["C-c", /The screen broke[^]*Cancelled/],
])("OpenCode survives %s in a screen", async (key, shown) => {
  await submit(terminal, "/probe keys");
  await terminal.waitFor(/^size/);
  await terminal.press(key);
  expect(await terminal.waitFor(shown)).toContain("probe is watching");
});

test("the hand-off is declined by Esc, and by a prompt of the user's own", async () => {
  await submit(terminal, "/probe block");
  await terminal.waitFor("Have the agent fix it?");
  await terminal.press("Escape");
  await terminal.waitForGone("Have the agent fix it?");

  model.play(() => "Left alone.");
  await submit(terminal, "/probe block");
  await terminal.waitFor("Have the agent fix it?");
  await submit(terminal, "leave it");
  expect(await terminal.waitFor("Left alone.")).not.toContain("Have the agent fix it?");
  expect(model.requests.at(-1).raw).not.toContain("Fix the findings.");
});

test("the hand-off stands below the result, and Enter accepts it", async () => {
  await submit(terminal, "/probe block");
  await terminal.waitFor(/Left alone[^]*Blocked for good reason[^]*Build[^]*Have the agent fix it/);
  await terminal.press("Enter");
  expect((await waitForRequest("Fix the findings.")).user).toBe("Fix the findings.");
});

test("a fresh session is opened, and quitting shuts it down", async () => {
  model.play(() => "Started over.");
  await submit(terminal, "/probe fresh --model mock/m2 the plan");
  expect(await terminal.waitFor("Started over.")).not.toContain("Fix the findings.");
  expect(model.requests).toMatchObject([{ model: "m2", messages: [{ text: "the plan" }] }]);
  await terminal.press("C-c");
  await waitForHook(undefined, "shutdown", 2);
});
