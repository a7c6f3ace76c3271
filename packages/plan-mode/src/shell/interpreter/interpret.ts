// No real shell ever sees a planner's command. We expand each word ourselves and judge the final
// arguments, so a variable, a wildcard or a quirk of some Bash cannot change what was checked.

import { createReadStream, existsSync } from "node:fs";
import { PassThrough, Readable } from "node:stream";
import { checkContent, isFolder, located } from "../policy/paths.ts";
import { type RunContext, inSubshell } from "../policy/rule.ts";
import { judge } from "../programs/table.ts";
import { Jump, loop, yieldControl } from "../run/flow.ts";
import { nowhere, readInput } from "../run/streams.ts";
import { MAX_EXPANDED_LENGTH } from "../syntax/expand.ts";
import { MAX_WORDS } from "../syntax/parse.ts";
import { Refusal } from "../syntax/refusal.ts";
import type { Node, Redirect } from "../syntax/tree.ts";
import { argumentsOf, valueOf } from "./words.ts";

const READER_LEFT = Symbol("the next stage of the pipe has ended");

/** With `set -e`, one of these that fails ends the shell. */
const EXITS_ON_FAILURE = new Set<Node["kind"]>(["call", "assign", "pipeline", "subshell"]);

/** Runs a script in a shell of its own. A `Refusal` can still come from any command. */
export async function runShell(node: Node, context: RunContext): Promise<number> {
  try {
    return await interpret(node, inSubshell(context));
  } catch (error) {
    if (error instanceof Jump) return error.status;
    throw error;
  }
}

async function interpret(node: Node, context: RunContext): Promise<number> {
  await yieldControl(context);
  const { variables, options } = context.scope;
  const status = await evaluate(node, context);
  variables.set("?", String(status));
  const isFatal = options.has("errexit") && !context.isTested && EXITS_ON_FAILURE.has(node.kind);
  if (status !== 0 && isFatal) throw new Jump("exit", status);
  return status;
}

async function evaluate(node: Node, context: RunContext): Promise<number> {
  const { variables } = context.scope;
  const test = (condition: Node) => interpret(condition, { ...context, isTested: true });
  switch (node.kind) {
    case "call":
      return runCall(await argumentsOf(node.words, context, runShell), context);
    case "assign": {
      const { text, status } = await valueOf(node.value, context, runShell);
      assign(node.name, text, variables);
      return status;
    }
    case "sequence": {
      let status = 0;
      for (const step of node.steps) status = await interpret(step, context);
      return status;
    }
    case "pipeline":
      return runPipeline(node.stages, context);
    case "and":
    case "or": {
      const status = await test(node.left);
      return (status === 0) === (node.kind === "and") ? interpret(node.right, context) : status;
    }
    case "not":
      return (await test(node.body)) === 0 ? 1 : 0;
    case "subshell":
      return runShell(node.body, context);
    case "if":
      return interpret((await test(node.test)) === 0 ? node.yes : node.no, context);
    case "for":
      return loop(await argumentsOf(node.words, context, runShell), (value) => {
        variables.set(node.name, value);
        return interpret(node.body, context);
      });
    case "lines":
      return loop((await readInput(context)).split("\n").slice(0, -1), (line) => {
        assignLine(line.replaceAll("\0", ""), node, variables);
        return interpret(node.body, { ...context, stdin: undefined });
      });
    case "redirected":
      return runRedirected(node.body, node.redirects, context);
  }
}

async function runCall(argv: string[], context: RunContext): Promise<number> {
  const [program] = argv;
  if (program === undefined) return 0;
  if (argv.length > MAX_WORDS) {
    throw new Refusal(program, `would get over ${MAX_WORDS} arguments`, "Pipe them to xargs.");
  }
  if (context.scope.options.has("xtrace")) context.stderr.write(`+ ${argv.join(" ")}\n`);
  return judge(argv, context)(context);
}

function assign(name: string, value: string, variables: Map<string, string>): void {
  variables.set(name, value);
  const held = Array.from(variables.values()).reduce((total, { length }) => total + length, 0);
  if (held <= MAX_EXPANDED_LENGTH) return;
  throw new Refusal(name, "makes the variables too long", "Use a pipe instead.");
}

function assignLine(
  line: string,
  { names, splits }: Extract<Node, { kind: "lines" }>,
  variables: Map<string, string>,
): void {
  let rest = splits ? line.trim() : line;
  for (const [index, name] of names.entries()) {
    const [value = ""] = splits && index < names.length - 1 ? rest.split(/\s/, 1) : [rest];
    variables.set(name, value);
    rest = rest.slice(value.length).trimStart();
  }
}

/** The stages run side by side. One that ends stops the one before it, as `| head` expects. */
async function runPipeline(stages: Node[], context: RunContext): Promise<number> {
  const pipes = stages
    .slice(1)
    .map(() => ({ stream: new PassThrough(), stop: new AbortController() }));
  const failed = new AbortController();

  const statuses = await Promise.all(
    stages.map(async (stage, index) => {
      const [before, after] = [pipes[index - 1], pipes[index]];
      const stops = [context.signal, failed.signal, ...(after ? [after.stop.signal] : [])];
      try {
        return await runShell(stage, {
          ...context,
          stdin: before?.stream ?? context.stdin,
          stdout: after?.stream ?? context.stdout,
          signal: AbortSignal.any(stops),
        });
      } catch (error) {
        if (error !== READER_LEFT) failed.abort(error);
        // Not 141 as in Bash, or `set -o pipefail` would fail on `| head` by the luck of timing.
        return 0;
      } finally {
        after?.stream.end();
        before?.stop.abort(READER_LEFT);
      }
    }),
  );
  failed.signal.throwIfAborted();
  context.signal.throwIfAborted();
  const counted = context.scope.options.has("pipefail") ? statuses.filter(Boolean) : statuses;
  return counted.at(-1) ?? 0;
}

async function runRedirected(
  body: Node,
  redirects: Redirect[],
  outer: RunContext,
): Promise<number> {
  const context = { ...outer };
  try {
    for (const redirect of redirects) {
      if (redirect.kind === "output") {
        context[redirect.from] = redirect.to === "nowhere" ? nowhere() : context[redirect.to];
        continue;
      }
      const { text: source } = await valueOf(redirect.source, outer, runShell);
      context.stdin = redirect.kind === "text" ? Readable.from([source]) : openFile(source, outer);
      if (!context.stdin) {
        context.stderr.write(`${source}: no such file\n`);
        return 1;
      }
    }
    return await interpret(body, context);
  } finally {
    if (context.stdin !== outer.stdin) context.stdin?.destroy();
  }
}

function openFile(path: string, context: RunContext): Readable | undefined {
  checkContent(path, context);
  // Opened here, that name would be the host's own input.
  if (path === "/dev/stdin") return context.stdin ?? Readable.from([]);
  const file = located(path, context);
  if (!existsSync(file) || isFolder(path, context)) return undefined;
  return createReadStream(file).on("error", (error) => context.stderr.write(`${error.message}\n`));
}
