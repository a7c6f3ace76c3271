import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { cleanEnvironment, SYSTEM_PATH } from "@pugi/testkit/environment";
import { startModelServer } from "@pugi/testkit/model/server";
import { packPlugin, WORKSPACE } from "@pugi/testkit/pack";
import { installProgram, PROGRAM_CACHE } from "@pugi/testkit/programs";
import { REGISTRY_ACCESS } from "@pugi/testkit/registry";
import { createRepository, writeFiles } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { pluginNames } from "../src/manifests/workspace.ts";

const PLUGINS = await pluginNames(WORKSPACE);
const GATE = "@pugi/plugin-quad-review";
const NODES = { 20: await installProgram("node"), 22: process.execPath };
const pnpm = await installProgram("pnpm");

/** The checkout as it would be committed now: unbuilt, with nothing installed. */
function gitUrl() {
  const source = createRepository();
  source.git("--work-tree", WORKSPACE, "add", "--all");
  source.git("commit", "--quiet", "--message", "Release");
  return `git+file://${source.root}`;
}

/** npm's downloads are shared, but npx starts with no program installed, as it does for a new user. */
function npmCache() {
  const downloads = join(PROGRAM_CACHE, "npm", "_cacache");
  mkdirSync(downloads, { recursive: true });
  const cache = scratchFolder("npm-cache");
  symlinkSync(downloads, join(cache, "_cacache"));
  return cache;
}

/** An empty project on one version of Node. Only the package managers' caches outlast it. */
function newProject(node, files = {}) {
  const cwd = scratchFolder("project");
  writeFiles(cwd, { "package.json": "{}", ...files });
  const bins = [join(cwd, "node_modules", ".bin"), dirname(node), dirname(pnpm), SYSTEM_PATH];
  const env = cleanEnvironment({ PATH: bins.join(delimiter) });
  const caches = {
    npm_config_cache: npmCache(),
    XDG_CACHE_HOME: join(PROGRAM_CACHE, "xdg-cache"),
    XDG_DATA_HOME: join(PROGRAM_CACHE, "xdg-data"),
  };
  const run = (program, args, variables = {}) =>
    execa(program, args, { cwd, env: { ...env, ...variables }, extendEnv: false });
  const install = (manager, ...args) => run(manager, args, { ...REGISTRY_ACCESS, ...caches });
  return { cwd, run, install };
}

async function expectGateToPass(project) {
  const model = await startModelServer(() => '{"findings":[]}');
  onTestFinished(() => model.close());
  const repository = createRepository({ "app.js": "export const limit = 1;\n" });
  repository.write({ "app.js": "export const limit = 2;\n" });
  const variables = ["ANTHROPIC", "GEMINI", "PUGI"].map((vendor) => [`${vendor}_API_KEY`, "dummy"]);
  const { stdout } = await project.run("quad-review", ["--cwd", repository.root], {
    ...Object.fromEntries(variables),
    ANTHROPIC_BASE_URL: model.url,
    GOOGLE_GEMINI_BASE_URL: model.url,
    PUGI_BASE_URL: `${model.url}/v1`,
  });
  expect(stdout).toContain("PASS");
  expect(model.requests.map(({ api }) => api)).toEqual(
    expect.arrayContaining(["anthropic", "gemini", "chat"]),
  );
}

describe.each(Object.entries(NODES))("on Node %s, the gate runs after", (major, node) => {
  test.each(["npm", "pnpm"])("%s adds the tarball", async (manager) => {
    const project = newProject(node);
    expect((await project.run("node", ["--version"])).stdout).toMatch(`v${major}.`);
    await project.install(manager, "add", "--offline", (await packPlugin("quad-review")).tarball);
    await expectGateToPass(project);
  });

  test("pnpm adds its folder from a git URL", async () => {
    const url = gitUrl();
    const settings = `allowBuilds:\n  "${GATE}@${url}": true\n`;
    const project = newProject(node, { "pnpm-workspace.yaml": settings });
    await project.install("pnpm", "add", `${url}#path:packages/quad-review`);
    await expectGateToPass(project);
    expect(readdirSync(join(project.cwd, "node_modules", GATE))).toContain("LICENSE");
  });

  test("npm installs the whole repository, with every CLI", { timeout: 400_000 }, async () => {
    const project = newProject(node);
    await project.install("npm", "install", "--no-audit", "--prefer-offline", gitUrl());
    await expectGateToPass(project);
    for (const name of PLUGINS) {
      expect((await project.run(name, ["--help"])).stdout).toContain(name);
    }
  });
});

test(
  "a global install from git asks for the flag that it needs",
  { timeout: 400_000 },
  async () => {
    const project = newProject(NODES[20]);
    const prefix = scratchFolder("prefix");
    const args = ["install", "--global", "--prefix", prefix, "--prefer-offline", gitUrl()];
    await expect(project.install("npm", ...args)).rejects.toThrow("again with --install-links");

    await project.install("npm", ...args, "--install-links");
    const { stdout } = await project.run(join(prefix, "bin", "rewind"), ["--help"]);
    expect(stdout).toContain("Usage: rewind");
  },
);

describe.each(PLUGINS)("the package of %s", (name) => {
  test("is self-contained, with its manual, changelog and licences", async () => {
    const { folder } = await packPlugin(name);
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    expect(manifest.dependencies).toBeUndefined();
    expect(readdirSync(folder)).toEqual(
      expect.arrayContaining(["README.md", "CHANGELOG.md", "LICENSE"]),
    );
    expect(readFileSync(join(folder, "dist/THIRD-PARTY-NOTICES.md"), "utf8")).toContain("## zod");
    const { stdout } = await execa(NODES[20], [join(folder, manifest.bin[name]), "--version"]);
    expect(stdout).toContain(manifest.version);
  });

  test.each([
    ["publint", ["--strict"]],
    ["attw", ["--profile", "esm-only"]],
  ])("passes %s", async (checker, flags) => {
    const { tarball } = await packPlugin(name);
    const program = join(WORKSPACE, "packages", "testkit", "node_modules", ".bin", checker);
    const { exitCode, all } = await execa(program, [tarball, ...flags], {
      all: true,
      reject: false,
    });
    expect(exitCode, all).toBe(0);
  });
});
