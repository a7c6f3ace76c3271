// Which Node processes the turns of one session start in Claude Code and Codex.

import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { packPlugin } from "@pugi/testkit/pack";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { execa } from "execa";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { claudeCode, codex } from "../bench/hosts.ts";
import { expectTurnsCapturedOnce } from "./checks.ts";

const model = await startModelServer();
afterAll(() => model.close());

async function openSession(install, names) {
  const folder = scratchFolder("counting-node");
  const log = join(folder, "log");
  const script = `#!/bin/sh\necho "$*" >> '${log}'\nexec '${process.execPath}' "$@"\n`;
  writeFileSync(join(folder, "node"), script, { mode: 0o755 });
  const plugins = [];
  for (const name of names) plugins.push({ name, folder: (await packPlugin(name)).folder });
  const PATH = [folder, "/usr/bin"].join(delimiter);
  const host = await install({ plugins, modelUrl: model.url, env: { PATH } });
  const { root } = createRepository({ "a.txt": "one\n" });
  model.play(steps({ toolCalls: [host.shellCall("echo more >> a.txt")] }, "Done."));
  const session = await host.openSession(root);
  onTestFinished(() => session.close());

  return {
    env: host.env,
    /** The plugins whose hooks started Node. */
    turn: async () => {
      writeFileSync(log, "");
      await session.prompt("Edit");
      const starts = readFileSync(log, "utf8").matchAll(/([\w-]+)\/run\.mjs --from-host hook/g);
      return Array.from(starts, ([, name]) => name).sort();
    },
    run: async (name, ...args) => {
      const bin = join((await packPlugin(name)).folder, "dist", "bin.js");
      await execa(process.execPath, [bin, ...args], { cwd: root, env: host.env, extendEnv: false });
    },
  };
}

describe.each([claudeCode, codex])("%o", (install) => {
  test("after the first turn, one process starts at each end of a turn", async () => {
    const { env, turn, run } = await openSession(install, ["rewind", "diff-review", "plan-mode"]);
    await turn();
    expect(await turn()).toEqual(["diff-review", "rewind"]);

    await run("diff-review", "comment", "a.txt:1", "Why one?");
    await run("diff-review", "send");
    const asked = model.requests.length;
    expect(await turn()).toEqual(expect.arrayContaining(["diff-review", "rewind"]));
    expect(model.requests[asked].raw).toContain("Why one?");

    expect(await turn()).toEqual(["diff-review", "rewind"]);
    await expectTurnsCapturedOnce(env, 4);
  });

  test.each(["rewind", "diff-review"])("%s alone records both ends of each turn", async (name) => {
    const { env, turn } = await openSession(install, [name]);
    await turn();
    await turn();
    expect(await turn()).toEqual([name, name]);
    await expectTurnsCapturedOnce(env, 3);
  });
});
