// The process that `--detach` leaves behind.
import { addAbortListener } from "node:events";
import { messageOf, UserError } from "@pugi/host/errors";
import type { Started } from "./detach.ts";
import { serve, type Setup } from "./serve.ts";

const setup = JSON.parse(process.argv[2] ?? "") as Setup;
const cancel = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => cancel.abort());

process.send?.(await start());

async function start(): Promise<Started> {
  try {
    const server = await serve(setup, { signal: cancel.signal });
    addAbortListener(cancel.signal, () => void server.stop());
    server.stopWhenIdle(setup.options.idleMinutes);
    return { url: server.url, ticketUrl: server.ticketUrl, pid: process.pid };
  } catch (error) {
    return { failed: messageOf(error), next: error instanceof UserError ? error.next : "" };
  }
}
