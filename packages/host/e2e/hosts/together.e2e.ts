// All five packed plugins in one host: each loads, under the name that docs/hosts.md gives.

import { pluginNames } from "@pugi/packaging/manifests/workspace";
import { installClaude } from "@pugi/testkit/hosts/claude";
import { installCodex } from "@pugi/testkit/hosts/codex";
import { installOpenCode } from "@pugi/testkit/hosts/opencode";
import { runHost } from "@pugi/testkit/hosts/setup";
import { startModelServer } from "@pugi/testkit/model/server";
import { packPlugin, WORKSPACE } from "@pugi/testkit/pack";
import { createRepository } from "@pugi/testkit/repository";
import { afterAll, expect, test } from "vitest";

const model = await startModelServer(() => "Done.");
afterAll(() => model.close());
const setup = { plugins: await pluginNames(WORKSPACE), modelUrl: model.url };
const { root } = createRepository({ "a.txt": "one\n" });

test("OpenCode", async () => {
  await using server = await (await installOpenCode(setup)).serve(root);
  const session = await server.newSession();
  for (const name of setup.plugins) {
    const command = name === "plan-mode" ? "plan" : name;
    expect(await session.command(command, "--help")).toContain(`Usage: /${command}`);
  }
  await session.prompt("hello");
  expect(model.requests.at(-1).messages).toEqual([{ role: "user", text: "hello" }]);
});

test("Claude Code", async () => {
  const claude = await installClaude(setup);
  for (const name of setup.plugins) {
    const command = name === "rewind" ? "rewind-files" : name;
    expect((await claude.run(root, `/${command} --help`)).stdout).toContain(`Usage: /${command}`);
    const check = await runHost(claude, root, [
      "plugin",
      "validate",
      (await packPlugin(name)).folder,
    ]);
    expect(check.exitCode, check.stdout).toBe(0);
  }
  expect(await claude.run(root, "hello")).toMatchObject({
    exitCode: 0,
    stdout: "Done.",
    stderr: "",
  });
});

test("Codex", async () => {
  const codex = await installCodex(setup);
  const mentions = setup.plugins.map((name) => `$${name}:${name}`);
  expect(await codex.run(root, mentions.join(" "))).toMatchObject({ exitCode: 0 });
  for (const name of setup.plugins) expect(model.requests.at(-1).raw).toContain(`Usage: ${name}`);
});
