import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type RunContext, inSubshell } from "../policy/rule.ts";
import { Jump } from "../run/flow.ts";
import { capture, type Captured } from "../run/streams.ts";
import { expand, type Field, textOf } from "../syntax/expand.ts";
import {
  type Node,
  type Substitution,
  substitutionsIn,
  type Variable,
  type Word,
} from "../syntax/tree.ts";
import { matchWildcards } from "./wildcards.ts";

/** Runs the script inside a substitution. */
type Run = (script: Node, context: RunContext) => Promise<number>;

let fileCount = 0;

export async function argumentsOf(words: Word[], context: RunContext, run: Run): Promise<string[]> {
  const { fields } = await fieldsOf(words, context, run);
  const matches: string[][] = [];
  for (const field of fields) matches.push(await matchWildcards(field, context));
  return matches.flat();
}

/** The status is that of the last substitution, which an assignment passes on. */
export async function valueOf(word: Word, context: RunContext, run: Run): Promise<Captured> {
  const { fields, status } = await fieldsOf([word], context, run);
  return { text: textOf(fields[0]), status };
}

async function fieldsOf(
  words: Word[],
  context: RunContext,
  run: Run,
): Promise<{ fields: Field[]; status: number }> {
  const outputs = new Map<Substitution, Captured>();
  for (const part of substitutionsIn(words)) {
    outputs.set(part, await substitute(part, context, run));
  }

  const fields = expand(words, {
    substitution: (part) => outputs.get(part)?.text ?? "",
    variable: (part) => readVariable(part, context),
  });
  return { fields, status: [...outputs.values()].at(-1)?.status ?? 0 };
}

function readVariable(
  { name, edit }: Variable,
  { scope, environment, stderr }: RunContext,
): string {
  const inherited = Object.hasOwn(environment, name) ? environment[name] : undefined;
  const value = name === "PWD" ? scope.cwd : (scope.variables.get(name) ?? inherited);
  if (edit) return edit(value ?? "");
  if (value !== undefined || !scope.options.has("nounset")) return value ?? "";
  stderr.write(`${name}: unbound variable\n`);
  throw new Jump("exit", 1);
}

async function substitute(
  { kind, body }: Substitution,
  outer: RunContext,
  run: Run,
): Promise<Captured> {
  const context = { ...inSubshell(outer), stdin: undefined };
  context.scope.options.delete("errexit");
  const { text, status } = await capture((inner) => run(body, inner), context);
  if (kind === "output") {
    return { text: text.replaceAll("\0", "").replace(/(?<!\n)\n+$/, ""), status };
  }
  const file = join(context.scratch, String(fileCount++));
  await writeFile(file, text);
  return { text: file, status };
}
