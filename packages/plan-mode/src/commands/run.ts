// The whole pipeline: choose planners and tools, plan in parallel, then let the user act on it.

import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import { UsageError, UserError } from "@pugi/toolkit/errors";
import { refuseInSandbox } from "@pugi/toolkit/sandbox";
import { withCommas } from "@pugi/toolkit/text/format";
import { openProject } from "../config/project.ts";
import { residentPlanning } from "../planning/resident.ts";
import { createRun } from "../runs/store.ts";
import { showCommand } from "./actions.ts";
import { reopen, startPlanners } from "./browse.ts";
import type { RUN_FLAGS } from "./flags.ts";
import { list } from "./list.ts";
import { chooseSetup } from "./setup.ts";
import { commandMeant, notATask } from "./wording.ts";

const MAX_TASK_LENGTH = 100_000;

export async function run(args: Args<typeof RUN_FLAGS>, host: Host): Promise<Outcome> {
  const { flags } = args;
  const task = args.operands.join(" ").trim();
  const show = args.format === "text" && !flags.print ? host.ui?.show?.bind(host.ui) : undefined;
  const meant = commandMeant(task);
  const operands = meant?.operands ?? [];
  if (meant?.name === "list" && operands.length === 0) return list(host);
  if (meant?.name === "show" && operands.length < 2) {
    return showCommand({ ...args, operands }, host);
  }
  if (meant) throw notATask(task, meant);
  checkRequest(task, args, host);
  if (task === "") return reopen(flags.run, host, show);

  await refuseInSandbox();
  const project = await openProject(host);
  const setup = await chooseSetup({ task, flags, project, host, show });
  if (!setup) return { status: "ok", text: "Nothing was planned." };

  const time = Date.now();
  const started = await createRun(project.root, { type: "started", time, task, ...setup });
  return startPlanners(started, project, host, show);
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
  if (residentPlanning(host)?.isBusy) {
    throw new UserError("Planners are still working.", "Open them with /plan, or use /plan-stop.");
  }
}
