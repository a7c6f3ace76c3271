// Tasks and notes are free text, and planning or implementing costs money. So text that may have been
// meant as something else is never guessed at.

import { UsageError } from "@pugi/toolkit/errors";
import { diffChars } from "diff";
import { latestPlans, namedPlan, type Plan, type PlanRun } from "../runs/run.ts";
import { SLASHED } from "./flags.ts";

interface MeantCommand {
  /** Absent for a word that is no command, but reads like one. */
  name?: string;
  operands: string[];
}

const COMMANDS: string[] = [...SLASHED, "save", "check"];

/** What people type by analogy with other tools. */
const LOOKS_LIKE_A_COMMAND =
  /^(abort|accept|approve|board|cancel|close|comments?|compare|continue|diff|done|edit|exit|go|help|history|ls|no|off|ok|on|open|quit|resume|review|start|status|view|yes)$/;

const FILLER =
  /^(the|my|this|it|them|me|all|both|now|please|ahead|plans?|planning|planners?|runs?|mode)$/i;
const PLAN_NAME = /^[ABM]\d*[,:.]?$/;

/** Such as `show M` or `shwo`, typed after `/plan` by analogy with `/rewind list`. */
export function commandMeant(task: string): MeantCommand | undefined {
  const [first = "", ...others] = task.split(/\s+/);
  const word = first.toLowerCase().replace(/^\/?(plan-)?/, "");
  const operands = others.filter((each) => !FILLER.test(each));
  const [next, further] = operands;
  // In "implement a cache", the small letter is an article.
  const name = further === undefined || /^[bm]/.test(next ?? "") ? next?.toUpperCase() : next;
  const isNameOrEnd = name === undefined || PLAN_NAME.test(name);

  if (COMMANDS.includes(word)) {
    return isNameOrEnd || name.startsWith("--") ? { name: word, operands } : undefined;
  }
  const isNear = LOOKS_LIKE_A_COMMAND.test(word) || COMMANDS.some((each) => isTypo(word, each));
  return isNear && isNameOrEnd ? { operands } : undefined;
}

export function notATask(task: string, { name, operands }: MeantCommand): UsageError {
  const slashed = SLASHED.map((each) => `/plan-${each}`);
  const command = slashed.includes(`/plan-${name}`)
    ? `In a host, type ${[`/plan-${name}`, ...operands].join(" ")}.`
    : `The commands in a host are ${slashed.join(", ")}.`;
  const next = `${command} If it is a task, begin it with other words.`;
  return new UsageError(`"${task}" looks like a command, so nothing was planned.`, next);
}

/** Reads "M but skip the docs". Text has to follow the name of a plan. */
export function planAndRest(run: PlanRun, operands: string[]): { plan: Plan; rest: string } {
  const text = operands.join(" ").trim();
  const [, name, rest = ""] = /^(?:plan\s+)?([a-z]\d*)(?:[,:.;]?(?:\s+(.*))?)$/is.exec(text) ?? [];
  const isArticle = name === "a" && rest !== "";
  if (name !== undefined && !isArticle) return { plan: namedPlan(run, name), rest };
  if (text === "") return { plan: namedPlan(run), rest: "" };

  const example = latestPlans(run).at(-1)?.author ?? "A";
  throw new UsageError("The plan has to be named first.", `Write: ${example} ${text}`);
}

/** One letter is wrong, missing, added or swapped, and it is not the first. */
function isTypo(word: string, command: string): boolean {
  if (word[0] !== command[0] || Math.abs(word.length - command.length) > 1) return false;
  return diffChars(word, command, { maxEditLength: 2 }) !== undefined;
}
