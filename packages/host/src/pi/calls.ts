// The ways in which Pi calls a plugin: a hook, a tool or a slash command.

import { UserError } from "@pugi/toolkit/errors";
import type { Result } from "../command/execute.ts";
import { executeSlash, type TypedCommand } from "../command/slash.ts";
import type { Host } from "../contract/host.ts";
import type { ModelChoice } from "../contract/runner.ts";
import type { CommandContext } from "./api.ts";
import { createHost, footerProgress } from "./host.ts";
import { ProgressPanel } from "./panel.ts";
import { chooseModel } from "./runner.ts";
import type { Call, Session } from "./session.ts";

/** Runs a hook or a tool. Neither holds the editor, so its progress goes in the footer. */
export async function withHost<Answer>(
  session: Session,
  work: (host: Host) => Promise<Answer>,
  signal?: AbortSignal,
): Promise<Answer> {
  const cancel = new AbortController();
  const signals = [cancel.signal, session.signal, ...(signal ? [signal] : [])];
  const call = {
    session,
    signal: AbortSignal.any(signals),
    cancel: () => cancel.abort(),
    dialogs: 0,
  };
  const progress = footerProgress(session);
  try {
    return await work(createHost(call, progress.update));
  } finally {
    await progress.end();
  }
}

export function runSlashCommand(
  session: Session,
  context: CommandContext,
  typed: TypedCommand,
): Promise<void> {
  const cancel = new AbortController();
  const call: Call = { session, signal: cancel.signal, cancel: () => cancel.abort(), dialogs: 0 };
  const running = context.hasUI ? runInChat(call, context, typed) : runHeadless(call, typed);
  session.commands.set(call, running);
  return running;
}

async function runInChat(call: Call, context: CommandContext, typed: TypedCommand): Promise<void> {
  const panel = context.mode === "tui" ? new ProgressPanel(call, `/${typed.name}`) : undefined;
  const progress = panel ?? footerProgress(call.session);
  call.beforeDialog = async () => panel?.hide();

  const host = createHost(call, progress.update);
  host.agent.startFresh = async (text, model) => {
    await progress.end();
    await replaceSession(call, context, model);
    await host.agent.send(text, model);
  };
  const result = await executeSlash(call.session.plugin, typed.slash, typed.line, host, typed.name);
  await progress.end();
  post(call, result);
  await offerHandOff(result, host);
}

/** Under `pi -p` the process ends with the command, so there is no later and no agent. */
async function runHeadless(call: Call, { slash, name, line }: TypedCommand): Promise<void> {
  const { plugin, context } = call.session;
  const host = { ...createHost(call, () => {}), resident: undefined, agent: undefined };
  const interrupt = (): void => call.cancel();
  process.on("SIGINT", interrupt);
  const result = await executeSlash(plugin, slash, line, host, name);
  process.off("SIGINT", interrupt);

  post(call, result);
  if (context.mode === "print" && !result.failed && result.text !== "") {
    await print(`${result.text.trimEnd()}\n`);
  }
  process.exitCode = result.exitCode;
}

function post({ session, signal }: Call, { failed, text, markdown, exitCode }: Result): void {
  const fault = signal.aborted ? "note" : "failure";
  if (text !== "") session.post({ kind: failed ? fault : "result", text, markdown, exitCode });
}

/** Pi turns `process.stdout.write` towards stderr, on the object but not on its class. */
function print(text: string): Promise<unknown> {
  const stream = Object.getPrototypeOf(process.stdout) as NodeJS.WriteStream;
  return new Promise((resolve) => stream.write.call(process.stdout, text, "utf8", resolve));
}

async function replaceSession(
  call: Call,
  context: CommandContext,
  model?: ModelChoice,
): Promise<void> {
  // A wrong model must fail while the old conversation is still open.
  if (model) chooseModel(context, model);
  // Closing a session cancels its commands and waits for them, and this one has to go on.
  call.session.commands.delete(call);
  const next = await call.session.replace(context);
  if (!next) throw new UserError("Pi did not open a new session.", "Keep this one instead.");
  call.session = next;
  next.commands.set(call, Promise.resolve());
}

/** Asks whether the agent should take on a command's work, in a host that can ask. */
async function offerHandOff({ handOff }: Result, host: Host): Promise<void> {
  if (!handOff || host.signal.aborted) return;
  const choices = [
    { label: "Yes", value: true },
    { label: "No", value: false },
  ];
  // A session that closes over the question has answered no.
  const accepted = await host.ui?.select(handOff.question, choices).catch(() => false);
  if (accepted) await host.agent?.send(handOff.prompt);
}
