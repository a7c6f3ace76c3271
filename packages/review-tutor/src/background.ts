// The process that `--detach` leaves behind.

import { addAbortListener, once } from "node:events";
import module from "node:module";
import { messageOf, UserError } from "@pugi/toolkit/errors";
import type { Started } from "./detach.ts";
import type { ServerSetup } from "./serve.ts";

// The server is imported after this, so that it is cached. Node 20 has no compile cache.
module.enableCompileCache?.();

const cancel = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => cancel.abort());

// The command may be gone by then, which the callback keeps from being an error.
void start().then((started) => process.send?.(started, () => {}));

async function start(): Promise<Started> {
  try {
    const [[setup], { serve }] = await Promise.all([
      once(process, "message", { signal: cancel.signal }) as Promise<[ServerSetup]>,
      import("./serve.ts"),
    ]);
    const server = await serve(setup, { signal: cancel.signal });
    addAbortListener(cancel.signal, () => void server.stop());
    server.stopWhenIdle(setup.options.idleMinutes);
    return { url: server.url, ticketUrl: server.ticketUrl, pid: process.pid };
  } catch (error) {
    return { failed: messageOf(error), next: error instanceof UserError ? error.next : "" };
  }
}
