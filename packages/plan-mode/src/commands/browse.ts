import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { Planning } from "../planners/planning.ts";
import { runOutcome } from "../plans/report.ts";
import type { Run } from "../runs/run.ts";
import { Board, type Intent } from "../screens/board.ts";
import { type Show, whileOpen } from "../screens/page.ts";
import type { Workspace } from "../workspace.ts";
import { announce, waitForPlans } from "./follow.ts";
import { implement } from "./implement.ts";
import { pickRun } from "./list.ts";
import { merge } from "./merge.ts";
import { stop } from "./stop.ts";
import { withPlanning, withRun } from "./with-planning.ts";

export function startPlanners(
  run: Run,
  workspace: Workspace,
  host: Host,
  show?: Show,
): Promise<Outcome> {
  return withRun(new Planning(run, workspace, host), true, (planning) => {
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
    const intent = await whileOpen(host, (closed) =>
      show<Intent>((frame) => new Board(planning, host, frame, closed)),
    );
    switch (intent.kind) {
      case "hide":
        return host.resident ? { status: "ok", text: "" } : waitForPlans(planning, host);
      case "stop":
        return stop(planning).then((stopped) =>
          host.resident ? stopped : runOutcome(planning.run),
        );
      case "merge":
        return merge(planning, host);
      case "implement": {
        const outcome = await implement(planning, intent.draft, {}, host);
        if (outcome) return outcome;
        break;
      }
      case "open": {
        const id = await pickRun(planning.workspace, host);
        if (id !== undefined) return reopen(id, host, show);
      }
    }
  }
}
