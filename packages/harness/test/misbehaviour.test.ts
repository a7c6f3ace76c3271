/**
 * Shell scripts stand in for programs that misbehave in ways that the real ones cannot be made to.
 * @module-tag unix
 */

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cleanEnvironment, SYSTEM_PATH } from "@pugi/testkit/environment";
import { waitForExit } from "@pugi/testkit/processes";
import { writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { execaNode } from "execa";
import { expect, test, vi } from "vitest";
import { harness } from "../src/harness.ts";

const { signal } = new AbortController();
const setup = { model: "default", instructions: "Ours" };
const ANSWER = `echo '{"type":"item.completed","item":{"type":"agent_message","text":"Hi"}}'
echo '{"type":"turn.completed","usage":{"input_tokens":1,"output_tokens":1}}'`;

/** The script can leave notes in the file `$NOTES`. */
function standIn(name, script, variables = {}) {
  const bin = scratchFolder("bin");
  const notes = join(bin, "notes");
  writeFileSync(notes, "");
  writeFileSync(join(bin, name), `#!/bin/sh\nNOTES=${notes}\n${script}\n`, { mode: 0o755 });
  const env = cleanEnvironment({ PATH: `${bin}:${SYSTEM_PATH}`, ...variables });
  const runner = harness(name, { env });
  const ask = async (prompt = "Hello") => (await runner.start(setup)).ask(prompt, { signal });
  return { env, runner, ask, notes: () => readFileSync(notes, "utf8").trim() };
}

test.each([
  ["echo codex-cli 0.99.0", "0.99.0 is older than"],
  ["echo 'needs a newer Node' >&2; exit 1", "exit code 1: needs a newer Node"],
])("discovery explains a program that does: %s", async (script, reason) => {
  const found = await standIn("codex", script).runner.discover(signal);
  expect(found).toMatchObject({ usable: false, reason: expect.stringContaining(reason) });
});

test("an old release that works is used, with one warning", async () => {
  const list =
    '{"response":{"request_id":"initialize","response":{"models":[{"value":"m","displayName":"M"}]}}}';
  const script = `case $1 in --version) echo 2.0.1;; auth) echo '{"loggedIn":true}';; *) read -r _; echo '${list}';; esac`;
  const warnings = [];
  const runner = harness("claude", {
    env: standIn("claude", script).env,
    warn: (text) => warnings.push(text),
  });
  await runner.discover(signal);
  expect(await runner.models(signal)).toMatchObject([{ id: "m" }]);
  expect(warnings).toEqual([expect.stringContaining("Claude Code 2.0.1 is older than")]);
});

test("Codex gets the user's AWS access only when its provider is Bedrock", async () => {
  const script = "echo $AWS_PROFILE $(cat ~/.aws/config) > $NOTES";
  const { env, ask, notes } = standIn("codex", script, { AWS_PROFILE: "work" });
  writeFiles(env.HOME, { ".aws/config": "[profile work]" });
  await expect(ask()).rejects.toThrow("stopped early");
  expect(notes()).toBe("");

  writeFiles(env.HOME, { ".codex/config.toml": 'model_provider = "amazon-bedrock"' });
  await expect(ask()).rejects.toThrow("stopped early");
  expect(notes()).toBe("work [profile work]");
  expect(existsSync(join(env.HOME, ".aws/config"))).toBe(true);
});

test("a program that is too new for its Node is reported with its error, without the stack", async () => {
  const script = `exec node --input-type=module --eval 'import { later } from "node:module"'`;
  const { runner, ask } = standIn("pi", script);
  const reason = /^Pi failed: it crashed on Node v[\d.]+ with SyntaxError: [^/]* named 'later'\.$/;
  const next = expect.stringContaining("a newer Node");
  expect(await runner.discover(signal)).toMatchObject({
    usable: false,
    reason: expect.stringMatching(reason),
    next,
  });
  await expect(ask()).rejects.toMatchObject({ message: expect.stringMatching(reason), next });
});

test.each([
  ["pi", "ANTHROPIC_API_KEY"],
  ["claude", "CLAUDE_CONFIG_DIR"],
  ["codex", "CODEX_API_KEY"],
])("%s gets %s and no other of the user's variables", async (name, expected) => {
  const names = ["ANTHROPIC_API_KEY", "CLAUDE_CONFIG_DIR", "CODEX_API_KEY", "STRIPE_API_KEY"];
  const variables = [...names, "GH_TOKEN", "NODE_OPTIONS", "GIT_DIR"].map((key) => [key, "users"]);
  const { ask, notes } = standIn(name, "env > $NOTES", Object.fromEntries(variables));
  await expect(ask()).rejects.toThrow("stopped early");
  expect(notes().match(/^\w+(?==users$)/gm)).toEqual([expected]);
});

test("a failure is one printable line without keys, even if the prompt went unread", async () => {
  const script = String.raw`printf 'bad\n\033[2J%s' "$CODEX_API_KEY" >&2; exit 2`;
  const { ask } = standIn("codex", script, { CODEX_API_KEY: "plain-words" });
  await expect(ask("x".repeat(1_000_000))).rejects.toThrow(
    "Codex failed: it stopped early with exit code 2: bad ␛[2J[redacted].",
  );
});

test("a whole answer does not make up for a failing exit code", async () => {
  await expect(standIn("codex", `${ANSWER}; exit 1`).ask()).rejects.toThrow("exit code 1");
});

test("a settings file that cannot be read is named, not quoted", async () => {
  const { env, ask } = standIn("codex", ANSWER);
  writeFiles(env.HOME, { ".codex/config.toml": "phrase = hunter two" });
  await expect(ask()).rejects.toThrow(/config.toml is not valid.$/);
});

test("a process that the program left running is ended", async () => {
  const { ask, notes } = standIn("codex", `sleep 600 & echo $! > $NOTES\n${ANSWER}`);
  expect((await ask()).text).toBe("Hi");
  await waitForExit(notes());
});

test("closing a child ends a tree that ignores SIGTERM", async () => {
  const { runner, notes } = standIn("codex", "trap '' TERM; sleep 600 & echo $! > $NOTES; wait");
  const child = await runner.start(setup);
  const outcome = child.ask("Hello", { signal }).catch((error) => error.name);
  await vi.waitUntil(notes, { timeout: 20_000 });
  await expect(child.ask("Again", { signal })).rejects.toThrow("one question at a time");
  await child.close();
  expect(await outcome).toBe("AbortError");
  await waitForExit(notes());
});

/** Another process that asks a stand-in, which ignores SIGTERM and never answers. */
async function startCaller() {
  const { env, notes } = standIn(
    "codex",
    "trap '' TERM; read -r _; echo $$ $PWD > $NOTES; exec sleep 600",
  );
  const script = join(scratchFolder(), "caller.mjs");
  writeFileSync(
    script,
    `import { harness } from "${new URL("../src/harness.ts", import.meta.url).href}";
    const child = await harness("codex").start(${JSON.stringify(setup)});
    await child.ask("Hello", new AbortController());`,
  );
  const caller = execaNode(script, { env, extendEnv: false, reject: false });
  const [pid, folder] = (await vi.waitUntil(notes, { timeout: 40_000 })).split(" ");
  return { caller, pid, folder };
}

test.each(["SIGTERM", "SIGKILL"])(
  "a child and its folder do not outlive %s of the caller",
  async (name) => {
    const { caller, pid, folder } = await startCaller();
    caller.kill(name);
    await caller;
    await waitForExit(pid);
    await expect.poll(() => existsSync(folder), { timeout: 20_000 }).toBe(false);
  },
);
