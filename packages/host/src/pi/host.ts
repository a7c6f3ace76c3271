import { UserError } from "@pugi/toolkit/errors";
import { printable, printableLine } from "@pugi/toolkit/text/printable";
import type { Agent, Host } from "../contract/host.ts";
import type { ModelChoice } from "../contract/runner.ts";
import { chooseModel, piRunner } from "./runner.ts";
import type { Call, Session } from "./session.ts";
import { piUi } from "./ui.ts";

export interface Progress {
  update: Host["progress"];
  end(): Promise<void>;
}

export function footerProgress(session: Session): Progress {
  const key = `${session.plugin.name} progress`;
  let state: "unused" | "shown" | "ended" = "unused";
  return {
    update(line) {
      if (state === "ended") return;
      state = "shown";
      session.setStatus(key, printableLine(line));
    },
    async end() {
      if (state === "shown") session.setStatus(key, undefined);
      state = "ended";
    },
  };
}

export function createHost(call: Call, progress: Host["progress"]): Host & { agent: Agent } {
  const { context, plugin } = call.session;
  return {
    cwd: context.cwd,
    signal: call.signal,
    color: context.mode === "tui" && !process.env.NO_COLOR,
    session: { id: context.sessionManager.getSessionId() },
    command: call.session.command,
    progress,
    note: (text) => call.session.post({ kind: "note", text: printable(text) }),
    resident: {
      status: (line) => call.session.setStatus(plugin.name, line && printableLine(line)),
      async post(untrusted) {
        const markdown = printable(untrusted);
        call.session.post({ kind: "result", text: markdown, markdown });
      },
    },
    ui: context.hasUI ? piUi(call) : undefined,
    agent: {
      isBusy: async () => !call.session.context.isIdle(),
      send: (text, model) => send(call.session, text, model),
    },
    runner: piRunner(call.session),
  };
}

async function send(session: Session, text: string, choice?: ModelChoice): Promise<void> {
  const { pi, context } = session;
  if (choice) {
    const { model, effort } = chooseModel(context, choice);
    if (!(await pi.setModel(model))) {
      throw new UserError(
        `Pi has no key for ${choice.model}.`,
        "Run /login or pick another model.",
      );
    }
    if (effort) pi.setThinkingLevel(effort);
  }
  pi.sendUserMessage(text, { deliverAs: "followUp" });
}
