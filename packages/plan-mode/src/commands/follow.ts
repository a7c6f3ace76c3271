// Two ways to follow planners without the board: in the chat, or by waiting for them.

import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { truncate } from "@pugi/toolkit/text/format";
import { printable } from "@pugi/toolkit/text/printable";
import { wideningLabel } from "../planners/protections.ts";
import { post } from "../planning/open.ts";
import type { Planning } from "../planning/planning.ts";
import { residentPlanning } from "../planning/resident.ts";
import { stateOf } from "../planning/status.ts";
import { mergePrompt } from "../plans/agent-prompts.ts";
import * as report from "../plans/report.ts";
import { findPlan, latestPlans, usageOf } from "../runs/run.ts";

export const EDITS_HELD = `Plan mode is on: the agent changes no file until a plan is implemented or exported, \
or planning is stopped (plan-mode's implement, export and stop, or /plan-implement and so on).`;

const SECOND_OPINION =
  "For a second opinion, give --planner twice: --planner claude --planner codex.";

const MAX_STEP_LENGTH = 30;

const announced = new WeakSet<Planning>();

/** From now on, each planner's plan or failure is posted to the chat. */
export function announce(planning: Planning): void {
  if (announced.has(planning)) return;
  announced.add(planning);
  planning.listen((event) => {
    const { run, host } = planning;
    if (event?.type === "failed" && !run.ended && residentPlanning(host) === planning) {
      post(host, printable(`Planner ${event.slot} gave no plan. ${event.reason}`));
    }
    const plan = event?.type === "plan" && event.work && findPlan(run, event.author);
    if (!plan) return;
    post(host, report.paragraphs(report.revisionReport(run, plan), report.comparisonReport(run)));
  });
}

/** Shows progress until the planners are done. A cancel stops them. */
export async function followPlanners(planning: Planning, host: Host): Promise<void> {
  if (!planning.isBusy) return planning.planned();
  const widening = wideningLabel(planning.project, planning.run);
  if (widening) host.note(widening);

  const cancel = () => void planning.closePlanners().catch(() => {});
  const unlisten = planning.listen(progressRows(planning, host));
  host.signal.addEventListener("abort", cancel);
  if (host.signal.aborted) cancel();
  await planning.planned();
  host.signal.removeEventListener("abort", cancel);
  unlisten();
}

export async function waitForPlans(planning: Planning, host: Host): Promise<Outcome> {
  await followPlanners(planning, host);
  const plans = latestPlans(planning.run);
  // With nothing to discuss, there is no reason to hold the agent's edits.
  if (plans.length === 0 && !planning.run.ended) await planning.end("stopped");
  const outcome = report.runOutcome(planning.run);
  const sawNoSetup = host.session && !host.ui?.show;
  if (sawNoSetup && plans.length === 1 && planning.run.planners.length === 1) {
    host.note(SECOND_OPINION);
  }
  if (host.session && !planning.run.ended) {
    outcome.text = outcome.markdown = `${outcome.text}\n\n${EDITS_HELD}`;
  }
  if (plans.length !== 2 || !host.agent) return outcome;
  const question = "Have the agent merge the plans into plan M?";
  return { ...outcome, handOff: { question, prompt: mergePrompt(planning.run) } };
}

function progressRows(planning: Planning, host: Host): () => void {
  const shown = new Map<string, string>();
  function update(): void {
    for (const planner of planning.run.planners) {
      const activity = planning.activityOf(planner.slot);
      const line = [
        `${planner.slot} ${report.plannerLabel(planner)}`,
        truncate(activity?.steps.at(-1) ?? stateOf(planning, planner.slot), MAX_STEP_LENGTH),
        report.usageLabel(usageOf(planning.run, planner.slot, activity?.usage)),
      ].join(" · ");
      if (line !== shown.get(planner.slot)) host.progress(line, planner.slot);
      shown.set(planner.slot, line);
    }
  }
  update();
  return update;
}
