import { explain } from "@pugi/toolkit/errors";
import { printable, printableLine } from "@pugi/toolkit/text/printable";
import type { Result } from "../command/execute.ts";
import { freeName } from "../command/names.ts";
import type { TypedCommand } from "../command/slash.ts";
import type { Host } from "../contract/host.ts";
import type { HandOff, SlashCommand } from "../contract/plugin.ts";
import type { Config } from "./api.ts";
import type { Instance } from "./instance.ts";

const BUILT_IN = new Set(
  `agents clear compact connect continue copy debug diff editor exit export fork help init mcps mo
  models move new org orgs q quit redo rename resume review sessions share skills status summarize
  switch-org themes thinking timeline timestamps undo unshare update variants warp
  workspaces`.split(/\s+/),
);

/**
 * OpenCode puts the arguments into the template and then runs any "!`command`" that it finds there.
 * A template with no placeholder gets them appended, so ours has two that nothing reaches: the last
 * placeholder takes the arguments from its position on.
 */
export const INERT_PLACEHOLDERS = "$999998$999999";

const RESULT_FOLLOWS = "The result follows when the agent has finished.";

export function isBuiltIn(name: string): boolean {
  return BUILT_IN.has(name);
}

export function registerCommands(config: Config, instance: Instance): Map<string, SlashCommand> {
  const commands = (config.command ??= {});
  const isTaken = (name: string) => isBuiltIn(name) || Object.hasOwn(commands, name);
  const registered = new Map<string, SlashCommand>();
  for (const slash of instance.plugin.slashCommands) {
    const name = freeName(slash, isTaken, instance.options);
    if (name === undefined) continue;
    commands[name] = { description: slash.description, template: name + INERT_PLACEHOLDERS };
    registered.set(name, slash);
    instance.command ??= `/${name}`;
  }
  return registered;
}

/** Runs a command, shows its result and offers its hand-off. */
export async function runCommand(
  instance: Instance,
  { slash, name, line }: TypedCommand,
  sessionId: string,
): Promise<Result> {
  const { plugin, chat, terminal } = instance;
  const { executeSlash } = await import("../command/slash.ts");
  const cancel = new AbortController();
  const host = instance.host(sessionId, cancel);
  if (instance.isOneShot) return executeSlash(plugin, slash, line, host, name);

  const running = showRunning(instance, cancel);
  const result = await executeSlash(plugin, slash, line, { ...host, ...running.host }, name);
  const text = [...running.end(), result.text].join("\n").trim();
  if (text === "") return result;

  const handOff = host.signal.aborted ? undefined : result.handOff;
  await chat.post(sessionId, text, {
    // Where nobody can be asked, the agent gets to see the result, so the user can refer to it.
    forAgent: handOff && !terminal.isAttached,
    onHeld: () => chat.toast(text.includes("\n") ? RESULT_FOLLOWS : text),
    onShown() {
      if (handOff && terminal.isAttached) void offerHandOff(instance, sessionId, handOff);
    },
  });
  return result;
}

async function offerHandOff(
  instance: Instance,
  sessionId: string,
  { question, prompt }: HandOff,
): Promise<void> {
  try {
    if (await instance.terminal.confirm(question)) {
      await instance.chat.agent(sessionId).send(prompt);
    }
  } catch (error) {
    instance.note(explain(error));
  }
}

/** Shows progress, lets Esc cancel, and keeps the notes for the result, as a toast would fade. */
function showRunning(
  instance: Instance,
  cancel: AbortController,
): { host: Pick<Host, "progress" | "note">; end(): string[] } {
  const { terminal, chat } = instance;
  const stopListening = terminal.onKey((key) => {
    if (key === "escape") cancel.abort();
  });
  const footerPart = crypto.randomUUID();
  const rows = new Map<string, string>();
  const notes: string[] = [];
  let isRunning = true;

  function progress(line: string, row = ""): void {
    if (!isRunning) return;
    rows.set(row, printableLine(line));
    if (terminal.isAttached) terminal.setFooter(footerPart, [...rows.values(), "Esc cancels"]);
    else chat.toast([...rows.values()].join("\n"));
  }
  function note(text: string): void {
    if (isRunning) notes.push(printable(text));
    else instance.note(text);
  }
  function end(): string[] {
    isRunning = false;
    stopListening();
    terminal.setFooter(footerPart, []);
    return notes;
  }
  return { host: { progress, note }, end };
}
