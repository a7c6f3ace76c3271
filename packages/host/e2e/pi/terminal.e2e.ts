import { submit } from "@pugi/testkit/hosts/setup";
import { startModelServer } from "@pugi/testkit/model/server";
import { installPi } from "@pugi/testkit/pi/install";
import { createRepository } from "@pugi/testkit/repository";
import { afterAll, describe, expect, test } from "vitest";
import { buildProbe, hookLog } from "../probe.ts";

const model = await startModelServer((request) => `Re: ${request.user}`);
const pi = await installPi({ modelUrl: model.url, folders: [(await buildProbe()).folder] });
const { root } = createRepository({ "a.txt": "alpha\n" });

afterAll(() => model.close());

describe.each(["fullscreen", "regular"])("in %s mode", (mode) => {
  test("a screen gets keys, pastes and sizes, and its fault leaves Pi running", async () => {
    await using terminal = await pi.openTui(root, { args: ["--tui-mode", mode] });
    await submit(terminal, "/probe keys");
    await terminal.waitFor("size 100x30");
    await terminal.press("j", "G", "C-d", "PageDown", "Up");
    await terminal.paste("pasted");
    await terminal.waitFor("seen j G ctrl+d pageDown up pasted");
    await terminal.resize(60, 20);
    await terminal.waitFor("size 60x20");

    await terminal.press("e");
    await terminal.waitFor("in the editor");
    await terminal.press("Enter");
    await terminal.waitFor("pasted e");
    await terminal.press("q");
    await terminal.waitFor("closed after 7 inputs");

    await submit(terminal, "/probe keys");
    await terminal.waitFor("size 60x20");
    await terminal.press("!");
    await terminal.waitForGone("size 60x20");
    await submit(terminal, "still there?");
    expect(await terminal.waitFor("Re: still there?")).not.toContain("xxxx");
  });
});

test("the wheel reaches a screen", async () => {
  await using terminal = await pi.openTui(root);
  await submit(terminal, "/probe keys");
  await terminal.waitFor("size 100x30");
  await terminal.type("\x1b[<65;5;5M");
  expect(await terminal.waitFor("seen wheel")).toContain("wheel1");
});

test("a command completes, shows progress, cancels on Esc and offers its hand-off", async () => {
  const log = hookLog();
  await using terminal = await pi.openTui(root, log);
  await terminal.type("/probe wait --e");
  await terminal.waitFor("How hard to think");
  await terminal.press("Tab");
  await terminal.type(" low");
  await terminal.waitFor("/probe wait --effort low");
  await terminal.press("C-u");

  await submit(terminal, "/probe wait");
  expect(await terminal.waitFor("esc to cancel")).toMatch(/first seat is reading\s+second seat/);
  await terminal.press("Escape");
  expect(await terminal.waitFor("Cancelled.")).not.toContain("seat is reading");
  expect(log.read({ hook: "cancelled" })).toHaveLength(1);

  await submit(terminal, "/probe block");
  expect(await terminal.waitFor("Have the agent fix it?")).toContain(
    " Blocked for good reason: a[0] and $A or $B",
  );
  await terminal.press("Enter");
  await terminal.waitFor("Re: Fix the findings.");

  await submit(terminal, "/probe tell");
  const screen = await terminal.waitFor("A private heading");
  expect(screen).toMatch(/first note\s+second note[^]*probe is watching/);

  await submit(terminal, "/probe fresh --model mock/m2 begin");
  expect(await terminal.waitFor("Re: begin")).not.toContain("Fix the findings");
  await terminal.waitFor("started afresh");
});

test("a hook can ask after /tree and after /fork", async () => {
  await using terminal = await pi.openTui(root, { env: { PROBE_ASKS: "1" } });
  for (const text of ["first", "second"]) {
    await submit(terminal, text);
    await terminal.waitFor(`Re: ${text}`);
  }
  await submit(terminal, "/tree");
  await terminal.waitFor("Session Tree");
  await terminal.press("Up", "Up", "Enter");
  await terminal.waitFor("No summary");
  await terminal.press("Enter");
  await terminal.waitFor("Restore the files?");
  await terminal.press("Enter");
  await terminal.waitFor("restore: yes");

  await submit(terminal, "/fork");
  await terminal.waitFor("Fork from Message");
  await terminal.press("Enter");
  await terminal.waitFor("Restore the files?");
  await terminal.press("Escape");
  expect(await terminal.waitFor("restore: undefined")).not.toContain("Re: second");
});
