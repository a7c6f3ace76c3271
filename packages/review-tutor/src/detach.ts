import { fork } from "node:child_process";
import { extname } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import type { ServerSetup } from "./serve.ts";
import type { Addresses } from "./server/listen.ts";

interface Detached extends Addresses {
  pid: number;
}

export type Started = Detached | { failed: string; next: string };

/** Its neighbour both in the sources and in the bundle. */
const BACKGROUND = new URL(`background${extname(import.meta.url)}`, import.meta.url);

/** Starts the server in a process of its own, and waits only until that one is listening. */
export async function detach(setup: ServerSetup, signal: AbortSignal): Promise<Detached> {
  const child = fork(BACKGROUND, {
    // Under Bun the running executable is the host itself.
    execPath: process.versions.bun ? "node" : process.execPath,
    execArgv: [],
    detached: true,
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const reply = new Promise<Started>((resolve, reject) => {
    child.once("message", resolve).on("error", reject);
    child.once("disconnect", () => {
      resolve({ failed: "The background server ended at once.", next: "Run without --detach." });
    });
  });
  const cancel = (): boolean => child.kill();
  signal.addEventListener("abort", cancel);
  try {
    child.send(setup);
    const started = await reply;
    if ("failed" in started) throw new UserError(started.failed, started.next);
    return started;
  } finally {
    signal.removeEventListener("abort", cancel);
    if (child.connected) child.disconnect();
    child.unref();
  }
}
