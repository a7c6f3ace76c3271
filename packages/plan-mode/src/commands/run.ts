// The whole pipeline: choose planners and tools, plan in parallel, then let the user act on it.
import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import type { Ui } from "@pugi/host/contract/ui";
import { UsageError, UserError } from "@pugi/host/errors";
import { withCommas } from "@pugi/host/text/count";
import type { RUN_FLAGS } from "../flags.ts";
import { rememberPlanners } from "../planners/choices.ts";
import { keptPlanning } from "../planners/open.ts";
import { Planning } from "../planners/planning.ts";
import { runOutcome } from "../plans/report.ts";
import { openProject } from "../project.ts";
import { createRun } from "../runs/store.ts";
import { Board, type Intent } from "../screens/board.ts";
import { whileOpen } from "../screens/page.ts";
import { announce, waitForPlans } from "./follow.ts";
import { implement } from "./implement.ts";
import { merge } from "./merge.ts";
import { pickRun } from "./list.ts";
import { chooseSetup } from "./setup.ts";
import { stop } from "./stop.ts";
import { withPlanning, withRun } from "./with-planning.ts";

type Show = NonNullable<Ui["show"]>;

const MAX_TASK_LENGTH = 100_000;

export async function run(args: Args<typeof RUN_FLAGS>, host: Host): Promise<Outcome> {
  const { flags } = args;
  const task = args.operands.join(" ").trim();
  const show = args.format === "text" && !flags.print ? host.ui?.show?.bind(host.ui) : undefined;
  checkRequest(task, args, host);
  if (task === "") return reopen(flags.run, host, show);

  const project = await openProject(host);
  const setup = await chooseSetup({ task, flags, project, host, show });
  if (!setup) return { status: "ok", text: "Nothing was planned." };
  await rememberPlanners(
    setup.planners.map(({ runner, model, effort }) => ({ runner, model, effort })),
    host,
  );

  const started = await createRun(project.root, {
    type: "started",
    time: Date.now(),
    task,
    ...setup,
  });
  return withRun(new Planning(started, project, host), true, (planning) => {
    for (const { slot } of started.planners) planning.plan(slot);
    return show ? browse(planning, host, show) : waitForPlans(planning, host);
  });
}

function reopen(id: string | undefined, host: Host, show?: Show): Promise<Outcome> {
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
        return stop(planning, { withPlans: !host.resident });
      case "merge":
        return merge(planning, host);
      case "implement": {
        const outcome = await implement(planning, intent.draft, {}, host);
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

function checkRequest(task: string, { flags }: Args<typeof RUN_FLAGS>, host: Host): void {
  if (task === "") {
    if (!flags.planner && !flags.effort && !flags.tool) return;
    throw new UsageError("There is no task.", 'Describe it after the flags: "Add rate limiting".');
  }
  if (flags.run !== undefined) {
    throw new UsageError("--run reopens a run, so it takes no task.", "Leave one of them out.");
  }
  if (task.length > MAX_TASK_LENGTH) {
    const problem = `The task is over ${withCommas(MAX_TASK_LENGTH)} characters long.`;
    throw new UsageError(problem, "Put the details in a file of the repository, and name that.");
  }
  if (keptPlanning(host)?.isBusy) {
    throw new UserError("Planners are still working.", "Open them with /plan, or use /plan-stop.");
  }
}
