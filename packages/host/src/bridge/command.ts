import { cliHost } from "../cli/host.ts";
import { selectCommand } from "../command/parse.ts";
import { executeSlash, slashWords } from "../command/slash.ts";
import type { Host } from "../contract/host.ts";
import type { Plugin, SlashCommand } from "../contract/plugin.ts";
import { writePrivate } from "../storage/files.ts";
import { pugiHome } from "../storage/home.ts";
import { fenced } from "../text/markdown.ts";
import { printable, printableLine } from "../text/printable.ts";
import type { CommandMessage, CommandRequest } from "./protocol.ts";

/** Runs a slash command for Claude Code's module. */
export async function serveCommand(plugin: Plugin, json: string): Promise<void> {
  const request = JSON.parse(json) as CommandRequest;
  const slash = plugin.slashCommands[request.slash];
  if (!slash) throw new Error(`The build of ${plugin.name} is older than its host files.`);

  if (request.canLendTerminal && wantsTerminal(plugin, slash, request.line)) {
    const messageFile = pugiHome(plugin.name, `result-${crypto.randomUUID()}.tmp`);
    await writePrivate(messageFile, "");
    return say({ type: "terminal", messageFile });
  }

  const { host, close } = cliHost();
  const progress = request.messageFile ? host.progress.bind(host) : sayProgress();
  const session = { id: request.sessionId };
  const result = await run(plugin, slash, request, { ...host, progress, session });
  close();
  if (request.messageFile) await writePrivate(request.messageFile, `${JSON.stringify(result)}\n`);
  else say(result);
}

async function run(
  plugin: Plugin,
  slash: SlashCommand,
  { line, isInteractive }: CommandRequest,
  host: Host,
): Promise<CommandMessage> {
  const notes: string[] = [];
  const prompts: string[] = [];
  const agent: Host["agent"] = {
    // Claude Code holds a command back until the turn has ended.
    isBusy: async () => false,
    send: async (prompt) => void prompts.push(prompt),
  };
  const { text, markdown, exitCode, handOff } = await executeSlash(plugin, slash, line, {
    ...host,
    color: false,
    note: (note) => notes.push(printable(note)),
    agent: isInteractive ? agent : undefined,
  });
  const shown = [...notes, markdown ?? asMarkdown(text.trimEnd())].join("\n\n");
  return { type: "result", text: afterName(plugin.name, shown), exitCode, prompts, handOff };
}

/** Claude Code renders Markdown, which would reflow a table. */
function asMarkdown(text: string): string {
  return text.includes("\n") ? fenced(text) : text;
}

/** Claude Code writes the plugin's name first, on the same line, where no heading or fence opens. */
function afterName(name: string, text: string): string {
  if (text.includes("\n")) return `\n${text}`;
  return text.startsWith(`${name}: `) ? text.slice(`${name}: `.length) : text;
}

function wantsTerminal(plugin: Plugin, slash: SlashCommand, line: string): boolean {
  try {
    return selectCommand(plugin, slashWords(plugin, slash, line)).command.fullScreen === true;
  } catch {
    // Running the line reports what is wrong with it.
    return false;
  }
}

function sayProgress(): Host["progress"] {
  const rows = new Map<string, string>();
  return (line, row = "") => {
    rows.set(row, printableLine(line));
    say({ type: "progress", text: [...rows.values()].join(" · ") });
  };
}

function say(message: CommandMessage): void {
  process.stdout.write(`${JSON.stringify(message)}\n`);
}
