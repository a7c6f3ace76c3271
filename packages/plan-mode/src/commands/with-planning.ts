import type { Host } from "@pugi/host/contract/host";
import { explain, UserError } from "@pugi/toolkit/errors";
import { printable } from "@pugi/toolkit/text/printable";
import { keepPlanning, keptPlanning } from "../planners/open.ts";
import { Planning } from "../planners/planning.ts";
import { statusLine } from "../planners/status.ts";
import { attach, attachmentOf } from "../runs/attachment.ts";
import { readRun, resolveRunId, runIds } from "../runs/store.ts";
import { openWorkspace, type Workspace } from "../workspace.ts";

export type Work<Result> = (planning: Planning) => Promise<Result>;

/**
 * Works on the run that was named, or else on this conversation's, or else on the newest. `adopt`
 * makes it the conversation's run, unless the planners of another are still working.
 */
export async function withPlanning<Result>(
  host: Host,
  { run: wanted, adopt = false }: { run?: string; adopt?: boolean },
  work: Work<Result>,
): Promise<Result> {
  const workspace = await openWorkspace(host);
  const id = wanted
    ? await resolveRunId(workspace.root, wanted)
    : await currentRunId(workspace, host);
  const kept = keptPlanning(host);
  if (kept && kept.run.id === id) {
    if (adopt) await attach(host, { root: workspace.root, runId: kept.run.id });
    await kept.refresh(workspace);
    return work(kept);
  }
  const run = id && (await readRun(workspace.root, id, (warning) => host.note(warning)));
  if (!run) throw new UserError("Nothing has been planned here yet.", "Give a task to plan.");
  return withRun(new Planning(run, workspace, host), adopt && !kept?.isBusy, work);
}

/** The planners outlive `work` only for the conversation's own run, in a host that can keep them. */
export async function withRun<Result>(
  planning: Planning,
  adopt: boolean,
  work: Work<Result>,
): Promise<Result> {
  const { host, workspace, run } = planning;
  if (adopt) await attach(host, { root: workspace.root, runId: run.id });
  if (host.resident && (await attachmentOf(host))?.runId === run.id) {
    await keepPlanning(planning);
    showStatus(planning);
    return work(planning);
  }
  try {
    return await work(planning);
  } finally {
    await planning.dismiss();
  }
}

export function post(host: Host, markdown: string): void {
  host.resident?.post(markdown).catch((error: unknown) => host.note(printable(explain(error))));
}

async function currentRunId({ root }: Workspace, host: Host): Promise<string | undefined> {
  const ids = await runIds(root);
  const own = (await attachmentOf(host))?.runId;
  return ids.find((id) => id === own) ?? ids[0];
}

function showStatus(planning: Planning): void {
  let shown: string | undefined | null = null;
  function update(): void {
    const line = statusLine(planning);
    if (line === shown || keptPlanning(planning.host) !== planning) return;
    shown = line;
    planning.host.resident?.status(line);
  }
  planning.listen(update);
  update();
}
