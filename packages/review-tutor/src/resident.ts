import type { Server } from "./server/listen.ts";

const servers = new Set<Server>();

/** Remembers a server that lives in the host's process, so that it ends with the session. */
export function keepResident(server: Server): void {
  servers.add(server);
  void server.stopped.then(() => servers.delete(server));
}

export async function stopResidentServers(): Promise<void> {
  await Promise.all([...servers].map((server) => server.stop()));
}
