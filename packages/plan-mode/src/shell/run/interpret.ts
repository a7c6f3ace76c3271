// No real shell ever sees a planner's command. We expand each word ourselves and judge the final
// arguments, so a variable, a wildcard or a quirk of some Bash cannot change what was checked.
import { createReadStream, existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { judge } from "../judge.ts";
import { checkContent, isFolder, located } from "../paths.ts";
import { type Context, inSubshell } from "../rule.ts";
import { expand, type Field, textOf } from "../syntax/expand.ts";
import {
  type Node,
  type Redirect,
  type Substitution,
  substitutionsIn,
  type Word,
} from "../syntax/tree.ts";
import { capture, nowhere, readInput } from "./streams.ts";
import { matchWildcards } from "./wildcards.ts";

const READER_LEFT = Symbol("the next stage of the pipe has ended");
const BROKEN_PIPE = 141;

let fileCount = 0;

/** Runs a script and resolves to its exit status. A `Refusal` can still come from any command. */
export async function interpret(node: Node, context: Context): Promise<number> {
  // A loop of built-in commands would otherwise never let the time limit fire.
  await setImmediate();
  context.signal.throwIfAborted();
  const status = await evaluate(node, context);
  context.scope.variables.set("?", String(status));
  return status;
}

async function evaluate(node: Node, context: Context): Promise<number> {
  const { variables } = context.scope;
  switch (node.kind) {
    case "call": {
      const argv = await argumentsOf(node.words, context);
      return argv.length === 0 ? 0 : judge(argv, context)(context);
    }
    case "assign":
      variables.set(node.name, await valueOf(node.value, context));
      return 0;
    case "sequence":
      return inTurn(node.steps, (step) => interpret(step, context));
    case "pipeline":
      return runPipeline(node.stages, context);
    case "and":
    case "or": {
      const status = await interpret(node.left, context);
      return (status === 0) === (node.kind === "and") ? interpret(node.right, context) : status;
    }
    case "not":
      return (await interpret(node.body, context)) === 0 ? 1 : 0;
    case "subshell":
      return interpret(node.body, inSubshell(context));
    case "if":
      return interpret((await interpret(node.test, context)) === 0 ? node.yes : node.no, context);
    case "for":
      return inTurn(await argumentsOf(node.words, context), (value) => {
        variables.set(node.name, value);
        return interpret(node.body, context);
      });
    case "lines":
      return inTurn((await readInput(context)).split("\n").slice(0, -1), (line) => {
        assignLine(line.replaceAll("\0", ""), node, variables);
        return interpret(node.body, { ...context, stdin: undefined });
      });
    case "redirected":
      return runRedirected(node.body, node.redirects, context);
  }
}

async function inTurn<Item>(items: Item[], run: (item: Item) => Promise<number>): Promise<number> {
  let status = 0;
  for (const item of items) status = await run(item);
  return status;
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
async function runPipeline(stages: Node[], context: Context): Promise<number> {
  const pipes = stages
    .slice(1)
    .map(() => ({ stream: new PassThrough(), stop: new AbortController() }));
  const failed = new AbortController();

  const statuses = await Promise.all(
    stages.map(async (stage, index) => {
      const [before, after] = [pipes[index - 1], pipes[index]];
      const stops = [context.signal, failed.signal, ...(after ? [after.stop.signal] : [])];
      try {
        return await interpret(stage, {
          ...inSubshell(context),
          stdin: before?.stream ?? context.stdin,
          stdout: after?.stream ?? context.stdout,
          signal: AbortSignal.any(stops),
        });
      } catch (error) {
        if (error !== READER_LEFT) failed.abort(error);
        return BROKEN_PIPE;
      } finally {
        after?.stream.end();
        before?.stop.abort(READER_LEFT);
      }
    }),
  );
  failed.signal.throwIfAborted();
  context.signal.throwIfAborted();
  return statuses.at(-1) ?? 0;
}

async function runRedirected(body: Node, redirects: Redirect[], outer: Context): Promise<number> {
  const context = { ...outer };
  try {
    for (const redirect of redirects) {
      if (redirect.kind === "output") {
        context[redirect.from] = redirect.to === "nowhere" ? nowhere() : context[redirect.to];
        continue;
      }
      const source = await valueOf(redirect.source, outer);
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

function openFile(path: string, context: Context): Readable | undefined {
  checkContent(path, context);
  // Opened here, that name would be the host's own input.
  if (path === "/dev/stdin") return context.stdin ?? Readable.from([]);
  const file = located(path, context);
  if (!existsSync(file) || isFolder(path, context)) return undefined;
  return createReadStream(file).on("error", (error) => context.stderr.write(`${error.message}\n`));
}

async function argumentsOf(words: Word[], context: Context): Promise<string[]> {
  const matches: string[][] = [];
  for (const field of await fieldsOf(words, context)) {
    matches.push(await matchWildcards(field, context));
  }
  return matches.flat();
}

async function valueOf(word: Word, context: Context): Promise<string> {
  return textOf((await fieldsOf([word], context))[0]);
}

async function fieldsOf(words: Word[], context: Context): Promise<Field[]> {
  const outputs = new Map<Substitution, string>();
  for (const part of substitutionsIn(words)) outputs.set(part, await substitute(part, context));

  const { scope, environment } = context;
  return expand(words, {
    substitution: (part) => outputs.get(part) ?? "",
    variable({ name, edit = (value) => value }) {
      const inherited = Object.hasOwn(environment, name) ? environment[name] : undefined;
      return edit(name === "PWD" ? scope.cwd : (scope.variables.get(name) ?? inherited ?? ""));
    },
  });
}

async function substitute({ kind, body }: Substitution, outer: Context): Promise<string> {
  const context = { ...inSubshell(outer), stdin: undefined };
  const { text } = await capture((inner) => interpret(body, inner), context);
  if (kind === "output") return text.replaceAll("\0", "").replace(/(?<!\n)\n+$/, "");

  const file = join(context.scratch, String(fileCount++));
  await writeFile(file, text);
  return file;
}
