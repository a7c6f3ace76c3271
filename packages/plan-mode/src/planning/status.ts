import type { Author } from "../runs/events.ts";
import { findPlan, planName } from "../runs/run.ts";
import type { Planning } from "./planning.ts";

export type PlannerState =
  | "planning"
  | "revising"
  | "answering"
  | "ready"
  | "failed"
  | "unfinished";

export function stateOf(planning: Planning, author: Author): PlannerState {
  const activity = planning.activityOf(author);
  if (activity?.question !== undefined) return "answering";
  if (findPlan(planning.run, author)) return activity ? "revising" : "ready";
  if (activity) return "planning";
  return author !== "M" && planning.run.failures[author] ? "failed" : "unfinished";
}

/** The line that a host keeps on screen while planners work or edits are held. */
export function statusLine(planning: Planning): string | undefined {
  const { planners, ended } = planning.run;
  if (ended && !planning.isBusy) return undefined;
  const states = planners.map(({ slot }) => `${slot} ${stateOf(planning, slot)}`);
  const merged = findPlan(planning.run, "M");
  if (merged) states.push(`${planName(planning.run, merged)} ready`);
  const hold = ended ? "" : " · edits held";
  return `Plan: ${states.join(", ")}${hold} · /plan opens`;
}
