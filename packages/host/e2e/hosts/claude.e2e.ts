import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chooseFirst, installClaude } from "@pugi/testkit/hosts/claude";
import { submit } from "@pugi/testkit/hosts/setup";
import { steps } from "@pugi/testkit/model/script";
import { createRepository } from "@pugi/testkit/repository";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { probeSetup, unbuiltProbe } from "../probe.ts";

const { setup, model, hooks, waitForHook, waitForRequest } = await probeSetup();
const repository = createRepository({ "a.txt": "one\n" });
const claude = await installClaude(setup);
const run = (line, options?) => claude.run(repository.root, line, options);
beforeEach(() => model.play(() => "Done."));

describe("claude -p", () => {
  test("a command knows its session, needs no model turn and is no prompt", async () => {
    const { stdout, exitCode, sessionId } = await run("/probe where");
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining(`{"session":"${sessionId}"}`)]);
    expect(model.requests).toEqual([]);
    expect(hooks(sessionId).map(({ hook }) => hook)).toEqual(["sessionStart", "shutdown"]);
  });

  test("where hooks and modules are turned off, a skill runs the command unasked", async () => {
    const locked = await installClaude(setup);
    const path = join(locked.env.CLAUDE_CONFIG_DIR, "settings.json");
    const settings = JSON.parse(readFileSync(path, "utf8"));
    const permissions = { defaultMode: "default" };
    writeFileSync(path, JSON.stringify({ ...settings, permissions, disableAllHooks: true }));
    model.play((request) => {
      const text = request.messages.map((message) => message.text).join("\n");
      const [, command, words] = /Run `(.*) ARGUMENTS`[^]*arguments: (.*)/.exec(text) ?? [];
      return steps({ toolCalls: [locked.shellCall(`${command} ${words}`)] }, "Done.")(request);
    });

    const { sessionId } = await locked.run(repository.root, "/probe where");
    expect(model.requests.at(-1).toolResults[0]).toContain(`{"session":"${sessionId}"}`);
  });

  test("arguments reach no shell, and the exit code is the command's", async () => {
    const { stdout } = await run("/probe-echo 'a b' $(touch ran); `touch ran`");
    expect(stdout).toContain('["a b","$(touch","ran);","`touch","ran`"]');
    expect(existsSync(repository.path("ran"))).toBe(false);
    const usage = {
      exitCode: 2,
      stdout: expect.stringMatching(/^probe: Unknown option.*`\/probe --help`/),
    };
    expect(await run("/probe --nope")).toMatchObject(usage);
    expect((await run("/probe keys")).stdout).toContain("no terminal");
  });

  test("a line may be longer than the system's limit on one argument", async () => {
    const line = `/probe-echo ${"é".repeat(40_000)} ${'"'.repeat(30_000)} end`;
    expect((await run(line)).stdout).toContain('"end"]');
  });

  test("the agent sees a result and its hand-off on its next turn", async () => {
    const { exitCode, sessionId } = await run("/probe block");
    expect(exitCode).toBe(1);
    await run("go on", { resume: sessionId });
    expect(model.requests[0].raw).toMatch(/Blocked for good reason.*Fix the findings/);
  });

  test("a turn's hooks share a prompt id, add context, refuse a call and follow up", async () => {
    const write = claude.writeCall(repository.path("held.txt"), "x");
    model.play(({ raw }) => (raw.includes("held.txt") ? "Done." : { toolCalls: [write] }));
    const { sessionId } = await run("with context, follow up");
    const { id } = hooks(sessionId, "beforePrompt")[0];
    expect(hooks(sessionId)).toMatchObject([
      { hook: "sessionStart" },
      { hook: "beforePrompt", text: "with context, follow up" },
      { hook: "beforeTool", name: "Write", editsFiles: true },
      { hook: "afterReply", id },
      { hook: "afterReply", id },
      { hook: "shutdown" },
    ]);
    expect(model.requests[2].raw).toMatch(
      /context from the probe.*That file is held.*One more thing/,
    );
    expect(existsSync(repository.path("held.txt"))).toBe(false);
  });

  test("tools and the agent's shell know the session", async () => {
    const calls = [{ who: "Ada" }, {}].map((input) => ({ name: "mcp__probe__probe_greet", input }));
    const shell = claude.shellCall(`node ${setup.plugins[0].folder}/dist/bin.js where`);
    model.play(steps({ toolCalls: [...calls, shell] }, "Done."));
    const { sessionId } = await run("greet");
    const results = [`Hello Ada in ${sessionId} ${repository.root}`, "Say who.", sessionId].map(
      (text) => expect.stringContaining(text),
    );
    expect(model.requests[1].toolResults).toEqual(results);
  });

  test("hooks and tools stay in the project after a cd, and follow it into a worktree", async () => {
    const project = createRepository({ "folder/a.txt": "one\n" });
    const greet = { name: "mcp__probe__probe_greet", input: { who: "Ada" } };
    const moves = [
      [claude.shellCall("cd folder"), project.root],
      [{ name: "EnterWorktree", input: { name: "side" } }, project.path(".claude/worktrees/side")],
    ];
    for (const [move, cwd] of moves) {
      model.play(steps({ toolCalls: [move] }, { toolCalls: [greet] }, "Done."));
      const { sessionId } = await claude.run(project.root, "move");
      expect(model.requests[2].toolResults[1].split(/\s/)).toContain(cwd);
      expect(hooks(sessionId, "afterReply")).toMatchObject([{ cwd }]);
    }
  });

  test("an unbuilt checkout says what to run", async () => {
    const unbuilt = await installClaude({ ...setup, plugins: [await unbuiltProbe()] });
    const { exitCode, stdout } = await unbuilt.run(repository.root, "/probe");
    expect([exitCode, stdout]).toEqual([3, expect.stringContaining("npx -y pnpm@12 build")]);
  });
});

describe("the terminal interface", () => {
  let terminal;
  beforeAll(async () => void (terminal = await claude.openTui(repository.root)));
  afterAll(() => terminal?.close());

  test("progress is shown, and Esc cancels", async () => {
    await submit(terminal, "/probe wait");
    await terminal.waitFor("first seat is reading · second seat is reading");
    await terminal.press("Escape");
    await waitForHook(undefined, "cancelled");
    await terminal.waitForGone("first seat");
    expect(await terminal.waitFor(/probe: \w+/)).toContain("probe: Cancelled.");
  });

  test("a screen gets the terminal, and what it sent follows as a prompt", async () => {
    await submit(terminal, "/probe keys");
    await terminal.waitFor("size 100x40");
    await terminal.press("j", "w", "q");
    await terminal.waitFor("closed after 2 inputs");
    await waitForRequest("Sent from the screen.");
    expect(hooks(undefined, "beforePrompt").at(-1).text).toBe("Sent from the screen.");
    expect(readdirSync(join(claude.env.PUGI_HOME, "probe"))).toEqual([]);
  });

  test("an unbuilt checkout says what to run, in place of a screen too", async () => {
    const unbuilt = await installClaude({ ...setup, plugins: [await unbuiltProbe()] });
    await using other = await unbuilt.openTui(repository.root);
    await submit(other, "/probe keys");
    expect(await other.waitFor(/\/probe keys[^]*probe: .*/)).toContain("probe: probe is not built");
  });

  test("findings are handed to the agent on request", async () => {
    await submit(terminal, "/probe block");
    await terminal.waitFor(/Blocked for good reason[^]*Have the agent fix it\?/);
    await chooseFirst(terminal);
    expect((await waitForRequest("Fix the findings.")).user).toContain("Fix the findings.");
  });
});
