import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { explain } from "@pugi/toolkit/errors";
import { escapeMarkdown } from "@pugi/toolkit/text/markdown";
import { printableLine } from "@pugi/toolkit/text/printable";
import { openProject, type PlanProject } from "../config/project.ts";
import { planName, latestPlans, type PlanRun, taskLine } from "../runs/run.ts";
import { readRun, runIds } from "../runs/store.ts";

type Summary = Pick<PlanRun, "id" | "task" | "ended"> & { plans: string[] };

export async function list(host: Host): Promise<Outcome> {
  const runs = await summaries(await openProject(host), host);
  if (runs.length === 0) return { status: "ok", text: "Nothing has been planned here.", data: [] };
  const rows = runs.map((run) => `${run.id}  ${stateLabel(run)}  ${taskLine(run)}`);
  return {
    status: "ok",
    text: rows.map(printableLine).join("\n"),
    markdown: rows.map((row) => `- ${escapeMarkdown(row)}`).join("\n"),
    data: runs,
  };
}

export async function pickRun(project: PlanProject, host: Host): Promise<string | undefined> {
  const choices = (await summaries(project, host)).map((run) => {
    return { label: taskLine(run, 40), detail: `${stateLabel(run)} ${run.id}`, value: run.id };
  });
  return host.ui?.select("Open a run", choices);
}

/** A run that does not open is reported, and hides none of the others. */
async function summaries({ root }: PlanProject, host: Host): Promise<Summary[]> {
  const found: Summary[] = [];
  for (const id of await runIds(root)) {
    const run = await readRun(root, id).catch((error: unknown) => {
      host.note(explain(error));
    });
    if (!run) continue;
    const plans = latestPlans(run).map((plan) => planName(run, plan));
    found.push({ id, task: run.task, plans, ended: run.ended });
  }
  return found;
}

function stateLabel({ plans, ended }: Summary): string {
  return `[${plans.join(" ") || "no plan"}, ${ended ?? "open"}]`;
}
