import { addAbortListener } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import { UsageError } from "@pugi/toolkit/errors";
import { refuseInSandbox } from "@pugi/toolkit/sandbox";
import type { FLAGS } from "./config/flags.ts";
import { readOptions, tutorHome } from "./config/options.ts";
import { detach } from "./detach.ts";
import { keepResident } from "./resident.ts";
import type { ServerSetup } from "./serve.ts";
import type { Addresses } from "./server/listen.ts";

/** Some openers stay alive with the browser, so one that has not failed by now has worked. */
const OPENER_WAIT_MS = 300;

/** Starts a server where this host can keep one, and answers with nothing but its URL. */
export async function launch(
  { flags, operands }: Args<typeof FLAGS>,
  host: Host,
): Promise<Outcome> {
  if (operands.length > 1) {
    throw new UsageError("Only one source can be opened.", "For two commits, write FROM...TO.");
  }

  await refuseInSandbox();
  const setup: ServerSetup = {
    cwd: host.cwd,
    home: tutorHome(flags.home, host.cwd),
    source: operands[0] ?? (flags.choose ? undefined : "worktree"),
    options: await readOptions(host),
  };
  host.progress("Reading the change");
  const start = flags.detach && !host.resident ? serveDetached : serveHere;
  const { url, ticketUrl } = await start(setup, host);
  if (!flags["no-open"] && !(await openBrowser(ticketUrl))) {
    host.note("No browser could be opened. Open the URL below yourself.");
  }
  return { status: "ok", text: url, markdown: `Review tutor: <${url}>`, data: { url } };
}

async function serveHere(setup: ServerSetup, host: Host): Promise<Addresses> {
  // With --detach, only the background process needs the server.
  const { serve } = await import("./serve.ts");
  const server = await serve(setup, { signal: host.signal, runner: host.runner });
  if (host.resident) {
    keepResident(server);
    server.stopWhenIdle(setup.options.idleMinutes);
  } else {
    addAbortListener(host.signal, () => void server.stop());
    host.note("The tutor is running at the URL below. Press Ctrl-C to stop it.");
  }
  return server;
}

async function serveDetached(setup: ServerSetup, host: Host): Promise<Addresses> {
  const { pid, ...addresses } = await detach(setup, host.signal);
  const command = process.platform === "win32" ? `taskkill /F /T /PID ${pid}` : `kill ${pid}`;
  host.note(
    `The tutor is running in the background, at the URL below. Stop it in the page, or with \`${command}\`.`,
  );
  return addresses;
}

async function openBrowser(url: string): Promise<boolean> {
  const { default: open } = await import("open");
  const opener = await open(url).catch(() => undefined);
  if (!opener) return false;
  const ended = new Promise<boolean>((resolve) => {
    opener.on("error", () => resolve(false)).on("exit", (code) => resolve(code === 0));
  });
  return Promise.race([ended, setTimeout(OPENER_WAIT_MS, true)]);
}
