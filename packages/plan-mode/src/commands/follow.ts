// Two ways to follow planners without the board: in the chat, or by waiting for them.

import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { printable } from "@pugi/toolkit/text/printable";
import { mergePrompt } from "../agent/briefs.ts";
import { keptPlanning } from "../planners/open.ts";
import type { Planning } from "../planners/planning.ts";
import { stateOf } from "../planners/status.ts";
import { wideningLabel } from "../planners/walls.ts";
import * as report from "../plans/report.ts";
import { findDraft, latestDrafts, usageOf } from "../runs/run.ts";
import { post } from "./with-planning.ts";

const EDITS_HELD = `Plan mode is on: the agent changes no file until a plan is implemented or exported, \
or planning is stopped (plan-mode's implement, export and stop, or /plan-implement and so on).`;

const SECOND_OPINION =
  "For a second opinion, give --planner twice: --planner claude --planner codex.";

const announced = new WeakSet<Planning>();

/** From now on, each planner's plan or failure is posted to the chat. */
export function announce(planning: Planning): void {
  if (announced.has(planning)) return;
  announced.add(planning);
  planning.listen((event) => {
    const { run, host } = planning;
    if (event?.type === "failed" && !run.ended && keptPlanning(host) === planning) {
      post(host, printable(`Planner ${event.slot} gave no plan. ${event.reason}`));
    }
    const draft = event?.type === "plan" && event.author !== "M" && findDraft(run, event.author);
    if (!draft) return;
    const parts = [report.planReport(run, draft), report.comparisonReport(run)];
    post(host, parts.filter(Boolean).join("\n\n"));
  });
}

export async function waitForPlans(planning: Planning, host: Host): Promise<Outcome> {
  const widening = wideningLabel(planning.workspace, planning.run);
  if (widening && planning.isBusy) host.note(widening);

  const cancel = () => void planning.dismiss().catch(() => {});
  const unlisten = planning.listen(progressRows(planning, host));
  host.signal.addEventListener("abort", cancel);
  if (host.signal.aborted) cancel();
  await planning.planned();
  host.signal.removeEventListener("abort", cancel);
  unlisten();

  const drafts = latestDrafts(planning.run);
  // With nothing to discuss, there is no reason to hold the agent's edits.
  if (drafts.length === 0 && !planning.run.ended) await planning.end("stopped");
  const outcome = report.runOutcome(planning.run);
  const sawNoSetup = host.session && !host.ui?.show;
  if (sawNoSetup && drafts.length === 1 && planning.run.planners.length === 1) {
    host.note(SECOND_OPINION);
  }
  if (host.session && !planning.run.ended) {
    outcome.text = outcome.markdown = `${outcome.text}\n\n${EDITS_HELD}`;
  }
  if (drafts.length !== 2 || !host.agent) return outcome;
  const question = "Have the agent merge the plans into plan M?";
  return { ...outcome, handOff: { question, prompt: mergePrompt(planning.run) } };
}

function progressRows(planning: Planning, host: Host): () => void {
  const shown = new Map<string, string>();
  function update(): void {
    for (const seat of planning.run.planners) {
      const activity = planning.activityOf(seat.slot);
      const line = [
        `${seat.slot} ${report.plannerLabel(seat)}`,
        report.usageLabel(usageOf(planning.run, seat.slot, activity?.usage)),
        activity?.steps.at(-1) ?? stateOf(planning, seat.slot),
      ].join(" · ");
      if (line !== shown.get(seat.slot)) host.progress(line, seat.slot);
      shown.set(seat.slot, line);
    }
  }
  update();
  return update;
}
