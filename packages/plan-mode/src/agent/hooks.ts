import type { Hooks } from "@pugi/host/contract/hooks";
import type { Host } from "@pugi/host/contract/host";
import { closeResident, residentPlanning } from "../planning/resident.ts";
import { attachmentOf } from "../runs/attachment.ts";
import type { PlanRun } from "../runs/run.ts";

export const hooks = {
  async sessionStart(host) {
    if (host.resident && (await openRun(host))) {
      host.resident.status("Plan: edits held · /plan opens");
    }
  },

  async beforePrompt(_prompt, host) {
    const run = await openRun(host);
    return run && { context: (await import("../plans/agent-prompts.ts")).planningContext(run) };
  },

  async beforeTool(_call, host) {
    return (
      (await openRun(host)) && { deny: (await import("../plans/agent-prompts.ts")).HOLD_REASON }
    );
  },

  shutdown: closeResident,
} satisfies Hooks;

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
