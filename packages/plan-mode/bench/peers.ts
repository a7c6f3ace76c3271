// The functions with which two other plan modes decide whether a shell command only reads.

import { readFile } from "node:fs/promises";
import { stripTypeScriptTypes } from "node:module";
import { join } from "node:path";
import { installPackage, PINNED } from "@pugi/testkit/programs";

type Check = (command: string) => boolean;

const PI_PLAN_MODE = "pi-plan-mode@0.2.4";

export async function piExample(): Promise<Check> {
  const path = "@earendil-works/pi-coding-agent/examples/extensions/plan-mode/utils.ts";
  const source = await readFile(join(await installPackage(PINNED.pi), path), "utf8");
  return importFunction(stripTypeScriptTypes(source), "isSafeCommand");
}

/** Only its first stage. It asks a model about each command that this refuses. */
export async function piPlanMode(): Promise<Check> {
  const modules = await installPackage(PI_PLAN_MODE, ["--legacy-peer-deps"]);
  const source = await readFile(join(modules, "pi-plan-mode/dist/index.js"), "utf8");
  return importFunction(source.replace(/^import .*\/pi-ai";$/m, ""), "isWhitelisted");
}

async function importFunction(source: string, name: string): Promise<Check> {
  const module = `${source}\nexport const check = ${name};`;
  const url = `data:text/javascript,${encodeURIComponent(module)}`;
  return ((await import(url)) as { check: Check }).check;
}
