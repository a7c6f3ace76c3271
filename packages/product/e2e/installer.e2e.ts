import { globSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { Claude } from "@pugi/testkit/hosts/claude";
import { checkoutOf, runHost } from "@pugi/testkit/hosts/setup";
import { harnessEnvironment } from "@pugi/testkit/model/homes";
import { startModelServer } from "@pugi/testkit/model/server";
import { WORKSPACE } from "@pugi/testkit/pack";
import { installProgram } from "@pugi/testkit/programs";
import { writeFiles } from "@pugi/testkit/repository";
import { afterAll, expect, test } from "vitest";
import { createShop, PLUGINS } from "./shop.ts";

const INSTALLER = join(WORKSPACE, "packages/packaging/src/install/bin.ts");
const OWN_CONFIG = '{\n  // Mine\n  "plugin": [\n    ["other-plugin", { "loud": true }]\n  ]\n}\n';

const model = await startModelServer();
afterAll(() => model.close());
const checkout = await checkoutOf(PLUGINS);
const { root } = createShop();

async function newMachine(openCodeConfig) {
  const env = await harnessEnvironment(model.url);
  env.PATH = [dirname(await installProgram("opencode")), env.PATH].join(delimiter);
  writeFiles(env.HOME, { ".config/opencode/opencode.jsonc": openCodeConfig });
  const run = (program, ...args) => runHost({ program, env }, root, args);
  return {
    env,
    run,
    installer: (...args) => run(process.execPath, INSTALLER, ...args, "--cwd", checkout),
    config: (name) => readFileSync(join(env.HOME, ".config/opencode", name), "utf8"),
  };
}

test("one command installs all five in every host, and one removes them", async () => {
  const { env, run, installer, config } = await newMachine(OWN_CONFIG);
  const preview = await installer();
  expect(preview).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(`pi install ${checkout}`),
  });
  expect(config("opencode.jsonc")).toBe(OWN_CONFIG);

  expect(await installer("--yes")).toMatchObject({ exitCode: 0 });

  expect(await installer("--yes")).toMatchObject({ exitCode: 0 });
  expect((await run("pi", "-p", "/rewind --help")).stdout).toContain("Usage:");
  expect(
    (await new Claude({ program: "claude", env }).run(root, "/quad-review --help")).stdout,
  ).toContain("Usage:");
  expect(globSync("plugins/cache/pugi/*", { cwd: env.CODEX_HOME })).toHaveLength(5);
  for (const name of ["opencode.jsonc", "tui.json"]) {
    expect(config(name).split(`${checkout}/packages/`)).toHaveLength(6);
  }
  expect(globSync(".local/state/opencode/**", { cwd: env.HOME })).toEqual([]);

  expect(await installer("remove", "--yes")).toMatchObject({ exitCode: 0 });
  expect(config("opencode.jsonc")).toMatch(/\/\/ Mine[^]*"other-plugin"[^]*"loud": true/);
  expect((await installer("remove")).stdout.match(/nothing to do/g)).toHaveLength(4);
  expect(globSync("plugins/cache/pugi/*", { cwd: env.CODEX_HOME })).toEqual([]);
});

test("a host whose settings are broken is named and left alone, and the others go ahead", async () => {
  const { installer, config } = await newMachine("{ broken");
  const { exitCode, stdout } = await installer("--yes", "--host", "opencode", "--host", "pi");
  expect([exitCode, config("opencode.jsonc")]).toEqual([3, "{ broken"]);
  expect(stdout).toMatch(/✓ Pi: done\n✗ OpenCode: .*opencode\.jsonc/);
  expect(stdout).toContain("Restart Pi. Keep this folder");
});
