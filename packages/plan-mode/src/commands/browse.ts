import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import type { PlanProject } from "../config/project.ts";
import { merge, stop } from "../planning/actions.ts";
import { withPlanning, withRun } from "../planning/open.ts";
import { Planning } from "../planning/planning.ts";
import { runOutcome } from "../plans/report.ts";
import { latestPlans, planName, type PlanRun } from "../runs/run.ts";
import type { BoardExit } from "../screens/board-actions.ts";
import { Board } from "../screens/board.ts";
import { type Show, whileOpen } from "../screens/page.ts";
import { announce, EDITS_HELD, followPlanners, waitForPlans } from "./follow.ts";
import { implement } from "./implement.ts";
import { pickRun } from "./list.ts";

export function startPlanners(
  run: PlanRun,
  project: PlanProject,
  host: Host,
  show?: Show,
): Promise<Outcome> {
  return withRun(new Planning(run, project, host), true, (planning) => {
    for (const { slot } of run.planners) planning.plan(slot);
    return show ? browse(planning, host, show) : waitForPlans(planning, host);
  });
}

export function reopen(id: string | undefined, host: Host, show?: Show): Promise<Outcome> {
  return withPlanning(host, { run: id, adopt: show !== undefined }, async (planning) =>
    show ? browse(planning, host, show) : runOutcome(planning.run),
  );
}

/** Shows the board until the user leaves it with something done. */
async function browse(planning: Planning, host: Host, show: Show): Promise<Outcome> {
  announce(planning);
  while (true) {
    const exit = await whileOpen(host, (closed) =>
      show<BoardExit>((frame) => new Board(planning, host, frame, closed)),
    );
    switch (exit.kind) {
      case "hide":
        return host.resident ? { status: "ok", text: "" } : afterBoard(planning, host);
      case "stop":
        return stop(planning).then((stopped) => (host.agent ? stopped : runOutcome(planning.run)));
      case "merge":
        // Planners that cannot outlive this command finish first, or their plans would be lost.
        if (!host.resident) await followPlanners(planning, host);
        host.signal.throwIfAborted();
        return merge(planning, host);
      case "implement": {
        const outcome = await implement(planning, exit, {}, host);
        if (outcome) return outcome;
        break;
      }
      case "open": {
        const id = await pickRun(planning.project, host);
        if (id !== undefined) return reopen(id, host, show);
      }
    }
  }
}

/** A conversation gets a summary: the user has just read the plans, and the agent has `plan_read`. */
async function afterBoard(planning: Planning, host: Host): Promise<Outcome> {
  const { run, isBusy } = planning;
  const names = latestPlans(run).map((plan) => `plan ${planName(run, plan)}`);
  if (!host.agent || isBusy || names.length === 0) return waitForPlans(planning, host);
  const saved = `Saved: ${names.join(", ")}. /plan-mode reopens the board.`;
  return { status: "ok", text: run.ended ? saved : `${saved} ${EDITS_HELD}` };
}
