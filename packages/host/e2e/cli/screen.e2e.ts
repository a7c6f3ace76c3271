import { existsSync } from "node:fs";
import { join } from "node:path";
import { cleanEnvironment } from "@pugi/testkit/environment";
import { scratchFolder } from "@pugi/testkit/scratch";
import { openTerminal } from "@pugi/testkit/terminal";
import { expect, test } from "vitest";

const bin = join(import.meta.dirname, "fixtures", "bin.ts");

async function openInShell(cwd = scratchFolder()) {
  const env = cleanEnvironment({ BIN: bin });
  const terminal = await openTerminal(["bash", "--norc"], { cwd, env });
  await terminal.type('node "$BIN"\r');
  await terminal.waitFor("size 100x30");
  return terminal;
}

function modesOf(terminal) {
  const format =
    "screen #{alternate_on} cursor #{cursor_flag} wrap #{wrap_flag} mouse #{mouse_any_flag}";
  return terminal.tmux(["display-message", "-p", format]);
}

const RESTORED = "screen 0 cursor 1 wrap 1 mouse 0";

test("a screen follows keys, size and background, hands the terminal to another program and delays notes", async () => {
  await using terminal = await openInShell();
  await terminal.press("j", "C-d", "PageDown");
  await terminal.paste("pasted");
  await terminal.type("\x1b[<64;5;5M\x1b]11;rgb:ffff/ffff/ffff\x07");
  await terminal.resize(60, 20);
  const screen = await terminal.waitFor("size 60x20 light");
  expect(screen.trimEnd()).toBe(
    `size 60x20 light\nseen j ctrl+d pageDown pasted wheel-1\n${"x".repeat(60)}`,
  );

  await terminal.press("e");
  await terminal.waitFor("in the editor");
  await terminal.press("Enter");
  await terminal.waitFor("wheel-1 e");
  await terminal.press("q");
  await terminal.waitFor("Which?");
  await terminal.press("Enter");
  expect(await terminal.waitFor("closed after 6 inputs, chose this")).toContain(
    "a note from behind",
  );
  expect(await modesOf(terminal)).toBe(RESTORED);
});

test.each([
  ["C-c", "keys: Cancelled."],
  ["!", "The screen broke."],
  ["C-z", "Stopped"],
])("%s gives the terminal back", async (key, message) => {
  await using terminal = await openInShell();
  await terminal.press(key);
  await terminal.waitFor(message);
  expect(await modesOf(terminal)).toBe(RESTORED);
});

test("a stopped screen comes back with fg", async () => {
  await using terminal = await openInShell();
  await terminal.press("j", "C-z");
  await terminal.waitFor("Stopped");
  await terminal.type("fg\r");
  await terminal.waitFor("seen j");
  await terminal.press("k");
  expect(await terminal.waitFor("seen j k")).not.toContain("Stopped");
});

test("a command can clean up when its terminal is closed", async () => {
  const cwd = scratchFolder();
  await (await openInShell(cwd)).close();
  await expect.poll(() => existsSync(join(cwd, "tidied")), { timeout: 10_000 }).toBe(true);
});
