/**
 * Planners have no shell tool on Windows.
 * @module-tag unix
 */

import { symlinkSync } from "node:fs";
import { readingTools } from "@pugi/toolkit/reading/tools";
import { expect, test } from "vitest";
import { setUp } from "../setting.ts";
import { createProject, openShell, SECRET } from "./fixture.ts";

const SOURCE = "add from a package\n";
const HIDDEN = `add ${SECRET}\n`;

const READABLE = [
  "node_modules/left/index.js",
  "node_modules/.pnpm/right@1/node_modules/right/dist/index.js",
  "src/node_modules/@scope/inner/index.js",
  ".venv/lib/python3.12/site-packages/click/core.py",
  "api/vendor/example.test/errors/errors.go",
];

const WITHHELD = [
  "node_modules/left/.npmrc",
  "node_modules/left/test/server.pem",
  "node_modules/left/.git/config",
  "node_modules/.cache/bundle.js",
  "node_modules/left/node_modules/.vite/app.js",
  "dist/node_modules/left/index.js",
  ".venv/bin/activate",
  "vendor/contract.txt",
  ".docker/config.json",
  "terraform.tfvars.json",
  ".yarnrc.yml",
  "id_rsa_deploy",
  "prod.env.bak",
];

function install(repository = createProject()) {
  repository.write({
    ".gitignore": "dist/\nnode_modules/\nvendor/\n.venv/\n",
    "api/go.mod": "",
    ".venv/pyvenv.cfg": "",
    ...Object.fromEntries(READABLE.map((path) => [path, SOURCE])),
    ...Object.fromEntries(WITHHELD.map((path) => [path, HIDDEN])),
  });
  symlinkSync(".pnpm/right@1/node_modules/right", repository.path("node_modules/right"));
  symlinkSync("../../dist/out.js", repository.path("node_modules/left/link.js"));
  return repository;
}

const { root } = install();
const shell = openShell(root);

test.each([...READABLE, "node_modules/right/dist/index.js"])("%s can be read", async (path) => {
  expect(await shell(`cat ${path}`)).toBe(SOURCE);
});

test.each([...WITHHELD, "node_modules/left/link.js"])("%s cannot", async (path) => {
  expect(await shell(`cat ${path}`)).toMatch(/^Refused/);
});

test.each([
  "grep -r add node_modules .venv",
  "rg --hidden --no-ignore add node_modules .venv",
  "cd node_modules/left && grep -r add .",
  "cat node_modules/left/**/*",
  "cat node_modules/*/*.js",
  "find node_modules -type f | xargs cat",
])("`%s` finds source and no secret", async (command) => {
  const output = await shell(command);
  expect(output).toContain(SOURCE);
  expect(output).not.toContain(SECRET);
});

test.each(["grep -r add .", "grep -r add *", "rg --no-ignore add", "grep add **/*"])(
  "`%s` stays out of the packages",
  async (command) => {
    const output = await shell(command);
    expect(output).toContain("src/math.ts");
    expect(output).not.toContain(SOURCE);
  },
);

test("a planner's reading tools reach packages, and no other plugin's do", async () => {
  const { run, seen, repository } = setUp();
  install(repository);
  await run(["A task"]);
  const call = (name, input, tools = seen.asked[0].setup.tools) =>
    tools[name].run(input, new AbortController());

  expect(await call("read", { path: READABLE[0] })).toContain("from a package");
  expect(await call("ls", { path: "node_modules/right" })).toBe("dist/");
  expect(await call("grep", { pattern: "add", path: "node_modules/left" })).toBe(
    "node_modules/left/index.js:1: add from a package",
  );
  expect(await call("grep", { pattern: "package" })).toBe("Nothing found.");
  const others = readingTools(repository.root);
  await expect(call("read", { path: READABLE[0] }, others)).rejects.toThrow("ignored");
});

test.each(["go list", "java Main", "cargo build"])(
  "the advice for `%s` is allowed",
  async (line) => {
    const advice = /`([^`]+)` is allowed/.exec(await shell(line))?.[1];
    expect(advice).toMatch(/^(go |\w+ --)version$/);
    expect(advice).not.toBe("go --version");
    expect(await shell(advice)).not.toMatch(/^Refused/);
  },
);
