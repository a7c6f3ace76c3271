// xargs and `find -exec` never start a program themselves. We do, and judge each command first.
import { count } from "@pugi/host/text/count";
import { flagParser } from "../flags.ts";
import { PathRefusal } from "../paths.ts";
import { Refusal } from "../refusal.ts";
import { type Context, fromInput, inSubshell, type Judge, type Rule } from "../rule.ts";
import { takeTurn } from "../run/flow.ts";
import { readInput } from "../run/streams.ts";
import { batches } from "./batches.ts";

export interface Template {
  command: string[];
  /** The text that stands for one item. Without it, items are appended. */
  placeholder?: string;
  maxItems?: number;
}

const SOME_FAILED = 123;
const ITEMS_PER_TURN = 200;

const parseXargs = flagParser("xargs", {
  flags: "-0r -InLdP= --null --no-run-if-empty --max-args= --delimiter= --max-procs=",
  stopsAtOperand: true,
});

export const xargs: Rule = (args, place, judge) => {
  const parsed = parseXargs(args, place);
  const template: Template = {
    command: parsed.operands.length > 0 ? parsed.operands : ["echo"],
    placeholder: parsed.values("-I").at(-1),
    maxItems: Number(parsed.values("-n", "--max-args", "-L").at(-1) ?? Infinity),
  };
  if (template.placeholder === "") throw new Refusal("-I", "needs a placeholder", "Use -I {}.");
  const samples = ["the input of xargs", "further input"].map((each) => fromInput(each, place));
  judge(fill(template, samples), inSubshell(place));

  const byLine = parsed.has("-I", "-L") ? "\n" : undefined;
  const given = parsed.values("-d", "--delimiter").at(-1)?.replace("\\n", "\n");
  const delimiter = parsed.has("-0", "--null") ? "\0" : (given ?? byLine);
  return async (context) => {
    const input = await readInput(context);
    const items = delimiter === undefined ? words(input) : input.split(delimiter).filter(Boolean);
    const allPassed = await runEach(template, items, context, judge);
    return allPassed ? 0 : SOME_FAILED;
  };
};

export function fill({ command, placeholder }: Template, items: string[]): string[] {
  if (placeholder === undefined) return [...command, ...items];
  return command.map((word) => word.split(placeholder).join(items[0] ?? ""));
}

/** A listing often holds files that may not be read. They are left out, and counted aloud. */
export async function runEach(
  template: Template,
  items: string[],
  outer: Context,
  judge: Judge,
): Promise<boolean> {
  const context = { ...inSubshell(outer), stdin: undefined };
  const usable: string[] = [];
  for (const [index, item] of items.entries()) {
    if (index % ITEMS_PER_TURN === 0) await takeTurn(context);
    try {
      if (item.includes("\0")) throw new Refusal("xargs", "was given a NUL", "Use `xargs -0`.");
      judge(fill(template, [item]), context);
      usable.push(item);
    } catch (error) {
      if (!(error instanceof PathRefusal)) throw error;
    }
  }
  if (usable.length < items.length) {
    const skipped = count(items.length - usable.length, "path");
    context.stderr.write(`Skipped ${skipped}: ignored, secret or outside the repository.\n`);
  }

  let allPassed = true;
  for (const batch of batches(usable, template.placeholder ? 1 : template.maxItems)) {
    await takeTurn(context);
    const status = await judge(fill(template, batch), context)(context);
    allPassed &&= status === 0;
  }
  return allPassed && usable.length === items.length;
}

function words(input: string): string[] {
  const matches = input.matchAll(/"([^"\n]*)"|'([^'\n]*)'|\S+/g);
  return Array.from(matches, ([word, double, single]) => double ?? single ?? word);
}
