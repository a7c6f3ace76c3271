// The commands that act on one run. The board offers the same actions by key.

import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import { messageOf, UsageError, UserError } from "@pugi/toolkit/errors";
import { refuseInSandbox } from "@pugi/toolkit/sandbox";
import { exportAndEnd, merge, savePlanM, stop } from "../planning/actions.ts";
import { withPlanning } from "../planning/open.ts";
import { MAX_TEXT_LENGTH } from "../plans/check.ts";
import { answerReport, planOutcome, runOutcome, unplanned } from "../plans/report.ts";
import { detach } from "../runs/attachment.ts";
import { openComments } from "../runs/comments.ts";
import { type Slot, SLOTS } from "../runs/events.ts";
import { namedPlan } from "../runs/run.ts";
import type { EXPORT_FLAGS, IMPLEMENT_FLAGS, WHICH_RUN } from "./flags.ts";
import { followPlanners, waitForPlans } from "./follow.ts";
import { implement } from "./implement.ts";
import { planAndRest } from "./wording.ts";

type Action<Flags extends typeof WHICH_RUN = typeof WHICH_RUN> = (
  args: Args<Flags>,
  host: Host,
) => Promise<Outcome>;

export const showCommand: Action = ({ flags, operands }, host) =>
  withPlanning(host, flags, async ({ run }) => {
    const name = onlyOperand(operands);
    return name === undefined ? runOutcome(run) : planOutcome(run, namedPlan(run, name));
  });

export const askCommand: Action = ({ flags, operands }, host) => {
  const [, name, question] = /^(\w)[:,]?\s+(\S.*)/s.exec(operands.join(" ").trim()) ?? [];
  if (!name || !question) {
    throw new UsageError("ask takes a planner and a question.", 'Write: ask A "Why a new table?"');
  }
  const slot = toSlot(name);
  return withPlanning(host, flags, async (planning) => {
    await refuseInSandbox();
    host.progress(`Asking planner ${slot}`);
    const answer = await planning.ask(slot, question, host.signal);
    const text = answerReport(answer);
    return { status: "ok", text, markdown: text, data: answer };
  });
};

export const retryCommand: Action = ({ flags, operands }, host) =>
  withPlanning(host, { ...flags, adopt: true }, async (planning) => {
    const slots =
      operands.length > 0 ? operands.map(toSlot) : unplanned(planning.run).map(({ slot }) => slot);
    if (slots.length === 0) {
      throw new UsageError("Every planner has a plan.", "Name A or B to have it plan again.");
    }
    await refuseInSandbox();
    await planning.resume();
    for (const slot of slots) planning.plan(slot);
    return waitForPlans(planning, host);
  });

export const reviseCommand: Action = ({ flags, operands }, host) =>
  withPlanning(host, { ...flags, adopt: true }, async (planning) => {
    const { plan, rest: text } = planAndRest(planning.run, operands);
    const { author, version } = plan;
    if (author !== "M") await refuseInSandbox();
    if (text !== "") planning.comment({ id: crypto.randomUUID(), on: { author, version }, text });
    if (openComments(planning.run, author).length === 0) {
      const next = `Add one on the board, or after the name: ${author} keep the old option.`;
      throw new UsageError(`Plan ${author} has no comment to send.`, next);
    }
    if (author === "M") return merge(planning, host);

    await planning.resume();
    planning.revise(author);
    await followPlanners(planning, host);
    const failure = planning.run.failures[author];
    if (failure) throw new UserError(failure, "Your comments are kept.");
    return planOutcome(planning.run, namedPlan(planning.run, author));
  });

export const mergeCommand: Action = ({ flags, operands }, host) =>
  withPlanning(host, { ...flags, adopt: true }, (planning) =>
    merge(planning, host, operands.join(" ")),
  );

export const saveCommand: Action = async ({ flags, operands }, host) => {
  const file = onlyOperand(operands);
  if (file === undefined) throw new UsageError("save takes a file.", "Name one, or - for stdin.");
  const markdown = await readPlan(file, host.cwd);
  return withPlanning(host, flags, async (planning) => {
    const text = await savePlanM(planning, markdown);
    return { status: "ok", text, data: namedPlan(planning.run, "M") };
  });
};

export const implementCommand: Action<typeof IMPLEMENT_FLAGS> = ({ flags, operands }, host) =>
  withPlanning(host, flags, async (planning) => {
    const { plan, rest: note } = planAndRest(planning.run, operands);
    const outcome = await implement(planning, { plan, note }, flags, host);
    return outcome ?? { status: "ok", text: "Nothing was implemented." };
  });

export const exportCommand: Action<typeof EXPORT_FLAGS> = ({ flags, operands }, host) =>
  withPlanning(host, flags, (planning) => {
    const plan = namedPlan(planning.run, onlyOperand(operands));
    return exportAndEnd(planning, plan, host.signal, flags.out && resolve(host.cwd, flags.out));
  });

export const stopCommand: Action = async ({ flags }, host) => {
  // Also when the run does not open: this is the way out of held edits.
  const release = flags.run === undefined ? () => detach(host) : () => {};
  return withPlanning(host, flags, stop).finally(release);
};

/** Stops as soon as there is too much, which saving then refuses. */
async function readPlan(file: string, cwd: string): Promise<string> {
  const stream = file === "-" ? process.stdin : createReadStream(resolve(cwd, file));
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      text += decoder.decode(chunk, { stream: true });
      if (text.length > MAX_TEXT_LENGTH) break;
    }
    return text;
  } catch (cause) {
    const problem = `Could not read ${file} (${messageOf(cause)}).`;
    throw new UsageError(problem, "Name a file that is saved as UTF-8.", { cause });
  }
}

function onlyOperand([first, second]: string[]): string | undefined {
  if (second === undefined) return first;
  throw new UsageError(`Unexpected argument '${second}'.`, "To plan a task, put it in quotes.");
}

function toSlot(name: string): Slot {
  const slot = SLOTS.find((each) => each === name.toUpperCase());
  if (slot) return slot;
  throw new UsageError(`There is no planner ${name}.`, "Name A or B.");
}
