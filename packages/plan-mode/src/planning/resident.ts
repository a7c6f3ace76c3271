// Where the process outlives a command, each session keeps its planners here until it closes.

import type { Host } from "@pugi/host/contract/host";
import type { Planning } from "./planning.ts";

const open = new Map<string, Planning>();

export function residentPlanning({ session }: Host): Planning | undefined {
  return session && open.get(session.id);
}

export async function makeResident(planning: Planning): Promise<void> {
  const { host } = planning;
  await closeResident(host);
  if (host.session) open.set(host.session.id, planning);
}

export async function closeResident(host: Host): Promise<void> {
  const planning = residentPlanning(host);
  if (host.session) open.delete(host.session.id);
  await planning?.closePlanners();
}
