import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pluginBundle } from "@pugi/packaging/bundle/plugin-bundle";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { installProgram } from "@pugi/testkit/programs";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { execa } from "execa";
import { build } from "rolldown";
import { beforeAll, expect, test } from "vitest";

const outDir = scratchFolder("bundle");

beforeAll(async () => {
  const entries = [join(import.meta.dirname, "fixtures", "caller.ts")];
  await build(pluginBundle({ entries, outputFolder: outDir }));
  writeFileSync(join(outDir, "package.json"), '{ "type": "module" }');
});

test("a bundle's notices cover the libraries in it and no others", () => {
  const notices = readFileSync(join(outDir, "THIRD-PARTY-NOTICES.md"), "utf8");
  expect(notices).toMatch(/^## execa [\d.]+ \(MIT\)\n\n~~~~text\nMIT License/m);
  expect(notices).toContain("## smol-toml");
  expect(notices).not.toContain("## jiti");
});

test.each([
  ["Node 20", "node", {}],
  ["OpenCode's Bun", "opencode", { BUN_BE_BUN: "1" }],
])("bundled, the harnesses run under %s", async (_, program, variables) => {
  const search = steps(
    { toolCalls: [{ name: "grep", input: { pattern: "answer" } }] },
    ({ toolResults }) => toolResults[0].split("\n").at(-1),
  );
  const stop = { toolCalls: [{ name: "stop", input: {} }] };
  const model = await startModelServer((request) =>
    request.user === "Stop" ? stop : search(request),
  );
  const { stdout } = await execa(await installProgram(program), [join(outDir, "caller.js")], {
    cwd: createRepository({ "app.ts": "answer = 42" }).root,
    env: { ...(await harnessEnvironment(model.url)), ...variables },
    extendEnv: false,
  });
  await model.close();

  const match = "app.ts:1: answer = 42";
  expect(JSON.parse(stdout)).toEqual({
    pi: match,
    claude: match,
    codex: match,
    "pi cancelled": "cancelled",
    "claude cancelled": "cancelled",
    "codex cancelled": "cancelled",
    missing: expect.stringContaining("not installed"),
  });
});
