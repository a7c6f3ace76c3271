import { addAbortListener } from "node:events";
import type { Host } from "@pugi/host/contract/host";
import type { Args, Outcome } from "@pugi/host/contract/plugin";
import { UsageError } from "@pugi/toolkit/errors";
import { refuseInSandbox } from "@pugi/toolkit/sandbox";
import { openBrowser } from "./browser.ts";
import { detach } from "./detach.ts";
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

  async function readSetup(): Promise<Setup> {
    const { readOptions, tutorHome } = await import("./options.ts");
    return {
      cwd: host.cwd,
      home: tutorHome(flags.home, host.cwd),
      source: operands[0] ?? (flags.choose ? undefined : "worktree"),
      options: await readOptions(host),
    };
  }

  await refuseInSandbox();
  host.progress("Reading the change");
  const start = flags.detach && !host.resident ? detached : here;
  const { url, ticketUrl } = await start(readSetup, host);
  if (!flags["no-open"] && !(await openBrowser(ticketUrl))) {
    host.note("No browser could be opened. Open the URL below yourself.");
  }
  return { status: "ok", text: url, markdown: `Review tutor: <${url}>`, data: { url } };
}

async function here(readSetup: () => Promise<Setup>, host: Host): Promise<Addresses> {
  const [{ serve }, setup] = await Promise.all([import("./serve.ts"), readSetup()]);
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

async function detached(readSetup: () => Promise<Setup>, host: Host): Promise<Addresses> {
  const { pid, ...addresses } = await detach(readSetup, host.signal);
  const command = process.platform === "win32" ? `taskkill /F /T /PID ${pid}` : `kill ${pid}`;
  host.note(
    `The tutor is running in the background, at the URL below. Stop it in the page, or with \`${command}\`.`,
  );
  return addresses;
}
