import type { Host } from "@pugi/host/contract/host";
import { explain, UserError } from "@pugi/toolkit/errors";
import { printable } from "@pugi/toolkit/text/printable";
import { openProject } from "../config/project.ts";
import { findRunId } from "../helpers/runs/ids.ts";
import { attach, attachmentOf } from "../runs/attachment.ts";
import { readRun, runIds } from "../runs/store.ts";
import { Planning } from "./planning.ts";
import { makeResident, residentPlanning } from "./resident.ts";
import { statusLine } from "./status.ts";

type Work<Result> = (planning: Planning) => Promise<Result>;

/**
 * Works on the run that was named, or else on this conversation's, or else on the newest. `adopt`
 * makes it the conversation's run, unless the planners of another are still working.
 */
export async function withPlanning<Result>(
  host: Host,
  { run: wanted, adopt = false }: { run?: string; adopt?: boolean },
  work: Work<Result>,
): Promise<Result> {
  const project = await openProject(host);
  const ids = await runIds(project.root);
  const own = wanted ? findRunId(ids, wanted, "plan-mode list") : (await attachmentOf(host))?.runId;
  const id = ids.find((each) => each === own) ?? ids[0];
  const resident = residentPlanning(host);
  if (resident && resident.run.id === id) {
    if (adopt) await attach(host, { root: project.root, runId: resident.run.id });
    await resident.refresh(project);
    return work(resident);
  }
  const run = id && (await readRun(project.root, id, (warning) => host.note(warning)));
  if (!run) throw new UserError("Nothing has been planned here yet.", "Give a task to plan.");
  return withRun(new Planning(run, project, host), adopt && !resident?.isBusy, work);
}

/** The planners outlive `work` only for the conversation's own run, in a host that can keep them. */
export async function withRun<Result>(
  planning: Planning,
  adopt: boolean,
  work: Work<Result>,
): Promise<Result> {
  const { host, project, run } = planning;
  if (adopt) await attach(host, { root: project.root, runId: run.id });
  if (host.resident && (await attachmentOf(host))?.runId === run.id) {
    await makeResident(planning);
    showStatus(planning);
    return work(planning);
  }
  try {
    return await work(planning);
  } finally {
    await planning.closePlanners();
  }
}

export function post(host: Host, markdown: string): void {
  host.resident?.post(markdown).catch((error: unknown) => host.note(printable(explain(error))));
}

function showStatus(planning: Planning): void {
  let shown: string | undefined | null = null;
  function update(): void {
    const line = statusLine(planning);
    if (line === shown || residentPlanning(planning.host) !== planning) return;
    shown = line;
    planning.host.resident?.status(line);
  }
  planning.listen(update);
  update();
}
