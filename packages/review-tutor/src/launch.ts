import { addAbortListener } from "node:events";
import { refuseInSandbox } from "@pugi/host/bridge/sandbox";
import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import { UsageError } from "@pugi/host/errors";
import { openBrowser } from "./browser.ts";
import { readOptions, tutorHome } from "./options.ts";
import type { FLAGS } from "./plugin.ts";
import { keepResident } from "./resident.ts";
import type { Setup } from "./serve.ts";
import type { Addresses } from "./server/listen.ts";

/** Starts a server where this host can keep one, and answers with nothing but its URL. */
export async function launch(
  { flags, operands }: Args<typeof FLAGS>,
  host: Host,
): Promise<Outcome> {
  if (operands.length > 1) {
    throw new UsageError("Only one source can be opened.", "For two commits, write FROM...TO.");
  }
  const setup: Setup = {
    cwd: host.cwd,
    home: tutorHome(flags.home, host.cwd),
    source: operands[0] ?? (flags.choose ? undefined : "worktree"),
    options: await readOptions(host),
  };

  await refuseInSandbox();
  host.progress("Reading the change");
  const start = flags.detach && !host.resident ? detached : here;
  const { url, ticketUrl } = await start(setup, host);
  if (!flags["no-open"] && !(await openBrowser(ticketUrl))) {
    host.note("No browser could be opened. Open the URL yourself.");
  }
  return { status: "ok", text: url, markdown: `Review tutor: <${url}>`, data: { url } };
}

async function here(setup: Setup, host: Host): Promise<Addresses> {
  const { serve } = await import("./serve.ts");
  const server = await serve(setup, { signal: host.signal, runner: host.runner });
  if (host.resident) {
    keepResident(server);
    server.stopWhenIdle(setup.options.idleMinutes);
  } else {
    addAbortListener(host.signal, () => void server.stop());
    host.note("The tutor is running. Press Ctrl-C to stop it.");
  }
  return server;
}

async function detached(setup: Setup, host: Host): Promise<Addresses> {
  const { detach } = await import("./detach.ts");
  const { pid, ...addresses } = await detach(setup, host.signal);
  const command = process.platform === "win32" ? `taskkill /F /T /PID ${pid}` : `kill ${pid}`;
  host.note(`The tutor is running in the background. Stop it in the page, or with \`${command}\`.`);
  return addresses;
}
