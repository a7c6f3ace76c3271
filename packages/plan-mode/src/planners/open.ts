// Where the process outlives a command, each session keeps its planners here until it closes.

import type { Host } from "@pugi/host/contract/host";
import type { Planning } from "./planning.ts";

const open = new Map<string, Planning>();

export function keptPlanning({ session }: Host): Planning | undefined {
  return session && open.get(session.id);
}

export async function keepPlanning(planning: Planning): Promise<void> {
  const { host } = planning;
  await dropPlanning(host);
  if (host.session) open.set(host.session.id, planning);
}

export async function dropPlanning(host: Host): Promise<void> {
  const planning = keptPlanning(host);
  if (host.session) open.delete(host.session.id);
  await planning?.dismiss();
}
