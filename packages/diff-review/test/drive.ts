import { runCommand, testHost } from "@pugi/testkit/command";
import { TestUi } from "@pugi/testkit/screen";
import { expect, onTestFinished } from "vitest";
import { plugin } from "../src/plugin.ts";

/** "line 1" to "line N", with some of them replaced. */
export function numbered(length, edits = {}) {
  return Array.from({ length }, (_, index) => `${edits[index + 1] ?? `line ${index + 1}`}\n`).join(
    "",
  );
}

export function run(repository, words, host = {}) {
  return runCommand(plugin, words, { cwd: repository.root, ...host });
}

export async function report(repository, words = [], host = {}) {
  const result = await run(repository, [...words, "--format", "json"], host);
  expect(result.exitCode, result.text).toBe(0);
  return JSON.parse(result.text);
}

export async function changedPaths(repository, words = [], host = {}) {
  return (await report(repository, words, host)).files.map((file) => file.path);
}

/** Opens the viewer and waits until it has read everything. */
export async function view(repository, { words = [], host = {}, ...terminal } = {}) {
  const ui = new TestUi(terminal);
  const result = run(repository, words, { ...host, ui });
  const early = result.then(({ text }) => {
    if (!ui.isOpen) throw new Error(`The viewer did not open: ${text}`);
  });
  await Promise.race([ui.waitFor(/^ Changes (?!.*reading…)/), early]);
  return {
    ui,
    result,
    /** The row that the cursor is on. */
    cursor: () =>
      ui
        .text()
        .split("\n")
        .find((row) => row.includes("▌")) ?? "",
    write: async (key, text) => {
      ui.press(key);
      await ui.waitFor("Enter done");
      ui.type(text);
      ui.press("enter");
    },
    command: (line) => {
      ui.type(`:${line}`);
      ui.press("enter");
    },
    close: (...keys) => {
      ui.press(...keys);
      return result;
    },
  };
}

/** An agent's session as a host would report it, through the plugin's own hooks. */
export async function startSession(repository, id = "session-1", { isResident = false } = {}) {
  const queue = [];
  const agent = {
    busy: false,
    isBusy: async () => agent.busy,
    send: async (text) => void queue.push(text),
  };
  const statuses = [];
  const notes = [];
  const resident = { status: (line) => statuses.push(line), async post() {} };
  const host = testHost({
    cwd: repository.root,
    session: { id },
    command: "/diff",
    note: (text) => notes.push(text),
    ...(isResident && { resident, agent }),
  });
  onTestFinished(() => plugin.hooks.shutdown(host));
  let prompts = 0;
  await plugin.hooks.sessionStart(host);
  const session = {
    queue,
    agent,
    statuses,
    notes,
    host: { session: { id }, agent, command: "/diff", ...(isResident && { resident }) },
    prompt: (text = "Go on") => plugin.hooks.beforePrompt({ id: `p${++prompts}`, text }, host),
    stop: () => plugin.hooks.afterReply({ id: `p${prompts}` }, host),
    end: () => plugin.hooks.shutdown(host),
    reply: (input) => plugin.tools.diff_review_reply.run(input, host),
    turn: async (files, text) => {
      await session.prompt(text);
      repository.write(files);
      await session.stop();
    },
  };
  return session;
}
