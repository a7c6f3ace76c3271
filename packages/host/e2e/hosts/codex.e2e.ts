import { cpSync, existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { installCodex } from "@pugi/testkit/hosts/codex";
import { CodexServer } from "@pugi/testkit/hosts/codex-server";
import { runHost } from "@pugi/testkit/hosts/setup";
import { steps } from "@pugi/testkit/model/script";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { expect, test } from "vitest";
import { probeSetup, unbuiltProbe } from "../probe.ts";

const { setup, model, hooks } = await probeSetup();
const repository = createRepository({ "a.txt": "one\n" });
const codex = await installCodex(setup);

test("the skill reaches the model, and its command knows the hooks' session", async () => {
  model.play(steps({ toolCalls: [codex.skillCall("probe", "where")] }, "Done."));
  const { commands, sessionId } = await codex.run(repository.root, "$probe:probe where");
  expect(model.requests[0].raw).toContain("<this skill's folder>/run.mjs");
  expect(commands).toEqual([{ exitCode: 0, output: `{"session":"${sessionId}"}\n` }]);
  expect(hooks(sessionId, "beforeTool")).toMatchObject([{ name: "Bash", editsFiles: false }]);
});

test("a turn's hooks share a prompt id, add context, refuse a call and follow up", async () => {
  const write = codex.writeCall(repository.path("held.txt"), "x");
  model.play(({ raw }) => (raw.includes("held.txt") ? "Done." : { toolCalls: [write] }));
  const { sessionId } = await codex.run(repository.root, "with context, follow up");
  const { id } = hooks(sessionId, "beforePrompt")[0];
  expect(hooks(sessionId)).toMatchObject([
    { hook: "sessionStart" },
    { hook: "beforePrompt", text: "with context, follow up" },
    { hook: "beforeTool", name: "apply_patch", editsFiles: true },
    { hook: "afterReply", id },
    { hook: "afterReply", id },
    { hook: "shutdown" },
  ]);
  expect(model.requests[2].raw).toMatch(
    /context from the probe.*That file is held.*One more thing/,
  );
  expect(existsSync(repository.path("held.txt"))).toBe(false);
});

test("a tool runs outside the sandbox, in the session's folder", async () => {
  const who = "Ada\u2028L.";
  model.play(steps({ toolCalls: [codex.toolCall("probe", "probe_greet", { who })] }, "Done."));
  const { sessionId } = await codex.run(repository.root, "greet", { sandbox: "read-only" });
  expect(model.requests[1].toolResults[0]).toContain(
    `Hello ${who} in ${sessionId} ${repository.root}`,
  );
});

test("inside the sandbox the CLI says which approval it needs, and with that it runs", async () => {
  model.play(steps({ toolCalls: [codex.skillCall("probe", "listen")] }, "Done."));
  await codex.run(repository.root, "listen", { sandbox: "workspace-write" });
  const advice = /code 3\n[^]*sandbox blocks the network.*require_escalated/;
  expect(model.requests.at(-1).toolResults[0]).toMatch(advice);

  model.play(steps({ toolCalls: [codex.approvedSkillCall("probe", "listen")] }, "Done."));
  const server = await CodexServer.open(codex, repository.root);
  const turn = await server
    .prompt(await server.newThread(), "listen")
    .finally(() => server.close());
  expect(turn).toEqual({
    approved: [expect.stringContaining("run.mjs")],
    outputs: ["listening\n"],
  });
});

// Codex's terminal shows a hook's `systemMessage`, and of a failed hook only its exit code.
test("an unbuilt checkout says what to run, through its skill and its hooks", async () => {
  const unbuilt = await installCodex({ ...setup, plugins: [await unbuiltProbe()] });
  model.play(steps({ toolCalls: [unbuilt.skillCall("probe")] }, "Done."));
  const { commands } = await unbuilt.run(repository.root, "$probe:probe");
  const advice = expect.stringContaining("npx -y pnpm@12 build");
  expect(commands).toEqual([{ exitCode: 3, output: advice }]);

  const hook = [join(unbuilt.skillFolder("probe"), "run.mjs"), "--from-host", "hook"];
  const node = { program: process.execPath, env: unbuilt.env };
  const { exitCode, stdout } = await runHost(node, repository.root, hook);
  expect([exitCode, JSON.parse(stdout)]).toEqual([0, { systemMessage: advice }]);
});

test("the skill, copied alone, uses the installed CLI or says how to get it", async () => {
  const skill = join(scratchFolder("skills"), "probe");
  cpSync(codex.skillFolder("probe"), skill, { recursive: true });
  const bin = scratchFolder("bin");
  const env = { ...codex.env, PATH: [bin, codex.env.PATH].join(delimiter) };
  const run = () =>
    runHost({ program: process.execPath, env }, bin, [join(skill, "run.mjs"), "block"]);
  expect(await run()).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("npm install"),
  });

  const script = `#!/bin/sh\nexec node ${setup.plugins[0].folder}/dist/bin.js "$@"\n`;
  writeFileSync(join(bin, "probe"), script, { mode: 0o755 });
  expect(await run()).toMatchObject({ exitCode: 1, stdout: "Blocked for good reason" });
});
