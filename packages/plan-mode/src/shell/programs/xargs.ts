// xargs and `find -exec` never start a program themselves. We do, and judge each command first.

import { count } from "@pugi/toolkit/text/format";
import { flagParser } from "../policy/flags.ts";
import { PathRefusal } from "../policy/paths.ts";
import { type RunContext, fromInput, inSubshell, type Judge, type Rule } from "../policy/rule.ts";
import { yieldControl } from "../run/flow.ts";
import { batches } from "../run/launch.ts";
import { readInput } from "../run/streams.ts";
import { Refusal } from "../syntax/refusal.ts";

export interface Template {
  command: string[];
  /** The text that stands for one item. Without it, items are appended. */
  placeholder?: string;
  maxItems?: number;
}

const SOME_FAILED = 123;

const parseXargs = flagParser("xargs", {
  flags: "-0r -InLdP= --null --no-run-if-empty --max-args= --delimiter= --max-procs=",
  stopsAtOperand: true,
});

export const xargs: Rule = (args, shell, judge) => {
  const parsed = parseXargs(args, shell);
  const template: Template = {
    command: parsed.operands.length > 0 ? parsed.operands : ["echo"],
    placeholder: parsed.values("-I").at(-1),
    maxItems: Number(parsed.values("-n", "--max-args", "-L").at(-1) ?? Infinity),
  };
  if (template.placeholder === "") throw new Refusal("-I", "needs a placeholder", "Use -I {}.");
  const samples = ["the input of xargs", "further input"].map((each) => fromInput(each, shell));
  judge(fill(template, samples), inSubshell(shell));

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
  outer: RunContext,
  judge: Judge,
): Promise<boolean> {
  const context = { ...inSubshell(outer), stdin: undefined };
  const jobFor = (batch: string[]) => {
    try {
      return judge(fill(template, batch), context);
    } catch (error) {
      if (error instanceof PathRefusal) return undefined;
      throw error;
    }
  };
  if (items.some((item) => item.includes("\0"))) {
    throw new Refusal("xargs", "was given a NUL", "Use `xargs -0`.");
  }

  let allPassed = true;
  let skipped = 0;
  for (const batch of batches(items, template.placeholder ? 1 : template.maxItems)) {
    await yieldControl(context);
    const whole = jobFor(batch);
    const usable = whole ? batch : batch.filter((item) => jobFor([item]));
    skipped += batch.length - usable.length;
    if (usable.length === 0) continue;
    const job = whole ?? judge(fill(template, usable), context);
    if ((await job(context)) !== 0) allPassed = false;
  }
  if (skipped > 0) {
    const paths = count(skipped, "path");
    context.stderr.write(`Skipped ${paths}: ignored, secret or outside the repository.\n`);
  }
  return allPassed && skipped === 0;
}

function words(input: string): string[] {
  const matches = input.matchAll(/"([^"\n]*)"|'([^'\n]*)'|\S+/g);
  return Array.from(matches, ([word, double, single]) => double ?? single ?? word);
}
