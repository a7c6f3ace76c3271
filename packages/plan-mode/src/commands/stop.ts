import type { Outcome } from "@pugi/host/contract/plugin";
import type { Planning } from "../planners/planning.ts";

/** Ends the planners' processes, and gives the agent its edit tools back. */
export async function stop(planning: Planning): Promise<Outcome> {
  if (!planning.run.ended) await planning.end("stopped");
  await planning.dismiss();
  const { run } = planning;
  const text = `Planning stopped. Run ${run.id} is saved.`;
  return { status: "ok", text, data: { id: run.id, ended: run.ended } };
}
