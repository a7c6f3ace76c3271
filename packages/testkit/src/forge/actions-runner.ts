// Runs this repository's action.yml as a runner would, with GitHub's own expression evaluator.

import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { data, Evaluator, Lexer, Parser } from "@actions/expressions";
import { execa } from "execa";
import { parse } from "yaml";
import { cleanEnvironment } from "../environment.ts";
import { WORKSPACE } from "../pack.ts";
import { REGISTRY_ACCESS } from "../registry.ts";
import { scratchFolder } from "../scratch.ts";

type Strings = Record<string, string>;

interface Step {
  name: string;
  id?: string;
  if?: string;
  uses?: string;
  run?: string;
  with?: Strings;
  env?: Strings;
}

export interface ActionRun {
  /** The checkout. */
  cwd: string;
  /** The job's variables, with its event, and its token as `GH_TOKEN`. */
  env: Strings;
  inputs?: Strings;
  strategy?: { "job-index": number; "job-total": number };
  /** Stands for the Actions cache: the saved folders by key. */
  cache: Map<string, string>;
}

export interface ActionResult {
  exitCode: number;
  output: string;
  /** The steps that ran, and how long each took. */
  milliseconds: Record<string, number>;
}

export async function runAction(run: ActionRun): Promise<ActionResult> {
  const { GH_TOKEN: token, ...job } = run.env;
  const folder = await downloadAction();
  const action = parse(readFileSync(join(folder, "action.yml"), "utf8")) as {
    inputs: Record<string, { default: string }>;
    runs: { steps: Step[] };
  };
  const temp = scratchFolder("runner-temp");
  const machine = { ...cleanEnvironment(job), GITHUB_ACTION_PATH: folder, RUNNER_TEMP: temp };
  const event: unknown = JSON.parse(readFileSync(job.GITHUB_EVENT_PATH ?? "", "utf8"));
  const context = {
    github: { event, token, job: job.GITHUB_JOB, run_id: ++lastRunId, run_attempt: 1 },
    runner: { temp },
    strategy: run.strategy ?? { "job-index": 0, "job-total": 1 },
    inputs: {} as Strings,
    steps: {} as Record<string, { outputs: Strings }>,
  };
  const expand = (text: string) =>
    text.replace(/\$\{\{(.+?)\}\}/g, (_, expression: string) => evaluate(expression, context));
  const expandAll = (texts: Strings = {}) =>
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, expand(text)]));
  for (const [name, input] of Object.entries(action.inputs)) {
    context.inputs[name] = run.inputs?.[name] ?? expand(input.default);
  }

  const result: ActionResult = { exitCode: 0, output: "", milliseconds: {} };
  for (const { if: condition = "true", ...step } of action.runs.steps) {
    if (result.exitCode !== 0 && !condition.includes("always()")) continue;
    if (evaluate(condition.replace("always()", "true"), context) !== "true") continue;
    const start = performance.now();
    const outputs = step.uses
      ? useCache(step.uses, expandAll(step.with), run.cache)
      : await runScript(
          expand(step.run ?? ""),
          run.cwd,
          { ...machine, ...expandAll(step.env) },
          result,
        );
    context.steps[step.id ?? step.name] = { outputs };
    result.milliseconds[step.name] = performance.now() - start;
  }
  return result;
}

let lastRunId = 0;

/** A runner gets the tracked files, without history or dependencies. */
async function downloadAction(): Promise<string> {
  const folder = scratchFolder("action");
  const list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const { stdout } = await execa("git", list, { cwd: WORKSPACE });
  for (const path of stdout
    .split("\0")
    .filter((name) => name && existsSync(join(WORKSPACE, name)))) {
    cpSync(join(WORKSPACE, path), join(folder, path), { recursive: true, verbatimSymlinks: true });
  }
  return folder;
}

function evaluate(expression: string, context: object): string {
  const tree = new Parser(new Lexer(expression).lex().tokens, Object.keys(context), []).parse();
  const values = JSON.parse(JSON.stringify(context), data.reviver) as data.Dictionary;
  return new Evaluator(tree, values).evaluate().coerceString();
}

async function runScript(
  script: string,
  cwd: string,
  env: Strings,
  result: ActionResult,
): Promise<Strings> {
  const file = join(scratchFolder("step"), "output");
  writeFileSync(file, "");
  const { exitCode = 1, all } = await execa("bash", ["-eo", "pipefail", "-c", script], {
    cwd,
    env: { ...REGISTRY_ACCESS, ...env, GITHUB_OUTPUT: file },
    extendEnv: false,
    reject: false,
    all: true,
  });
  result.exitCode ||= exitCode;
  result.output += `${all}\n`;
  const lines = [...readFileSync(file, "utf8").matchAll(/^([^=\n]+)=(.*)$/gm)];
  return Object.fromEntries(lines.map(([, name = "", value = ""]) => [name, value]));
}

function useCache(action: string, inputs: Strings, cache: ActionRun["cache"]): Strings {
  const { path = "", key = "", "restore-keys": prefix = key } = inputs;
  if (action.startsWith("actions/cache/save@")) {
    const saved = scratchFolder("cache");
    if (existsSync(path)) cpSync(path, saved, { recursive: true });
    cache.set(key, saved);
    return {};
  }
  if (!action.startsWith("actions/cache/restore@")) throw new Error(`${action} is not emulated.`);
  const saved = cache.get(key) ?? [...cache].findLast(([name]) => name.startsWith(prefix))?.[1];
  if (saved) cpSync(saved, path, { recursive: true });
  return { "cache-hit": String(cache.has(key)) };
}
