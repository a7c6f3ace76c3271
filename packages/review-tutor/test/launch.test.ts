import { existsSync } from "node:fs";
import { join } from "node:path";
import { runCommand } from "@pugi/testkit/command";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { pugiHome } from "@pugi/toolkit/storage/home";
import { afterEach, expect, test, vi } from "vitest";
import { plugin } from "../src/plugin.ts";
import { clientOf } from "./support.ts";

const { root } = createRepository({ a: "1\n" });
const run = (words, host) =>
  runCommand(plugin, ["--no-open", ...words], { cwd: root, resident: {}, ...host });

afterEach(async () => {
  vi.unstubAllEnvs();
  await plugin.hooks.shutdown();
});

test("the command line opens the working tree, and the slash command lets the page choose", async () => {
  const plain = clientOf((await run([])).text);
  expect((await plain.call("input")).kind).toBe("worktree");
  const { preset } = plugin.slashCommands[0];
  expect(clientOf((await run(preset)).text).inputId).toBeUndefined();
  expect((await clientOf((await run([...preset, "HEAD"])).text).call("input")).kind).toBe("commit");
});

test("in a resident host the server outlives its command, but not the session", async () => {
  const command = new AbortController();
  const { call } = clientOf((await run(["--detach"], { signal: command.signal })).text);
  command.abort();
  expect(await call("commits")).toMatchObject([{ subject: "Start" }]);
  await plugin.hooks.shutdown();
  await expect(call("commits")).rejects.toThrow("fetch failed");
});

test("--home wins over REVIEW_TUTOR_HOME, which wins over the default", async () => {
  const [flag, variable] = [scratchFolder(), scratchFolder()];
  const used = () =>
    [flag, variable, pugiHome("review-tutor")].map((home) => existsSync(join(home, "projects")));
  vi.stubEnv("PUGI_HOME", scratchFolder());
  vi.stubEnv("REVIEW_TUTOR_HOME", variable);
  await run(["--home", flag]);
  expect(used()).toEqual([true, false, false]);
  await run([]);
  expect(used()).toEqual([true, true, false]);
  vi.stubEnv("REVIEW_TUTOR_HOME", "");
  await run([]);
  expect(used()).toEqual([true, true, true]);
});

test("bad usage exits 2, and a bad source 3", async () => {
  expect((await run(["--port", "1"])).exitCode).toBe(2);
  expect(await run(["a", "b"])).toMatchObject({
    exitCode: 2,
    text: expect.stringContaining("FROM...TO"),
  });
  expect((await run([], { options: { idleMinutes: 0 } })).exitCode).toBe(2);
  expect(await run(["nope"])).toMatchObject({
    exitCode: 3,
    text: expect.stringContaining('"nope"'),
  });
  vi.stubEnv("REVIEW_TUTOR_HOME", "relative");
  expect(await run([])).toMatchObject({ exitCode: 2, text: expect.stringContaining("absolute") });
});
