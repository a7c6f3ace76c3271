import type { Hooks } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { updateIdle } from "@pugi/toolkit/storage/idle-hooks";
import { closeResident, residentPlanning } from "../planning/resident.ts";
import { attachmentOf } from "../runs/attachment.ts";
import { type PlanRun, taskLine } from "../runs/run.ts";

const HOLD_REASON = `Plan mode is on, so files stay as they are. Put the change in the plan \
with plan_save. The user ends plan mode with /plan-implement, /plan-export or /plan-stop.`;

export const hooks = {
  async sessionStart(host) {
    if (host.resident && (await openRun(host))) {
      host.resident.status("Plan: edits held · /plan opens");
    }
  },

  async beforePrompt(_prompt, host) {
    const run = await openRun(host);
    if (run) return { context: planningContext(run) };
    return idleUntilPlanning(host);
  },

  async beforeTool(_call, host) {
    return (await openRun(host)) ? { deny: HOLD_REASON } : idleUntilPlanning(host);
  },

  shutdown: closeResident,
} satisfies Hooks;

/** Attaching or resuming a run wakes the hooks again. */
async function idleUntilPlanning(host: Host): Promise<void> {
  if (host.resident || !host.session) return;
  for (const hook of ["beforePrompt", "beforeTool"] as const) {
    const own = { plugin: "plan-mode", session: host.session.id, hook };
    await updateIdle(own, async () => !(await openRun(host)));
  }
}

/** The conversation's run, unless it has ended. It may have been ended from another process. */
async function openRun(host: Host): Promise<PlanRun | undefined> {
  const attachment = await attachmentOf(host);
  if (!attachment) return undefined;
  const resident = residentPlanning(host)?.run;
  if (resident?.id === attachment.runId && resident.ended) return undefined;

  const { readRun } = await import("../runs/store.ts");
  const run = await readRun(attachment.root, attachment.runId);
  if (run && !run.ended) return run;
  host.resident?.status(undefined);
  return undefined;
}

function planningContext(run: PlanRun): string {
  return `Plan mode is on for the task "${taskLine(run, 200)}". You are M: discuss and refine the \
plans, and change no file, by tool or by shell, until the user implements, exports or stops. \
plan_read shows the plans, plan_ask questions a planner, and plan_save keeps a new version of plan M.`;
}
