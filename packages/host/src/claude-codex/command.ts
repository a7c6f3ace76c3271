import { json } from "node:stream/consumers";
import { explain } from "@pugi/toolkit/errors";
import { writePrivate } from "@pugi/toolkit/storage/files";
import { truncate } from "@pugi/toolkit/text/format";
import { fenced } from "@pugi/toolkit/text/markdown";
import { printable, printableLine } from "@pugi/toolkit/text/printable";
import { cliHost } from "../cli/host.ts";
import { executeSlash } from "../command/slash.ts";
import { callTool } from "../command/tool.ts";
import type { FollowUp, Host } from "../contract/host.ts";
import type { Plugin } from "../contract/plugin.ts";
import type { CommandMessage, CommandRequest, ToolReply, ToolRequest } from "./protocol.ts";

/** What is left of 120 columns beside the name of a plugin. */
const STATUS_WIDTH = 100;
const SEPARATOR = " · ";

/** Runs a slash command for Claude Code's module. */
export async function serveCommand(plugin: Plugin): Promise<void> {
  const request = (await json(process.stdin)) as CommandRequest;
  const { host } = cliHost();
  say(await run(plugin, request, { ...host, progress: sayProgress() }));
}

/** The same on Claude Code's terminal. The result goes into the file that the module names. */
export async function serveScreen(plugin: Plugin, [text = "", file = ""]: string[]): Promise<void> {
  const request = JSON.parse(text) as CommandRequest;
  const { host, close } = cliHost();
  const result = await run(plugin, request, host);
  close();
  await writePrivate(file, JSON.stringify(result));
}

async function run(plugin: Plugin, request: CommandRequest, base: Host): Promise<CommandMessage> {
  const slash = plugin.slashCommands[request.slash];
  if (!slash) throw new Error(`The build of ${plugin.name} is older than its host files.`);

  const notes: string[] = [];
  const prompts: string[] = [];
  const agent: Host["agent"] = {
    // Claude Code holds a command back until the turn has ended.
    isBusy: async () => false,
    send: async (prompt) => void prompts.push(prompt),
  };
  const host: Host = {
    ...base,
    color: false,
    note: (note) => notes.push(printable(note)),
    session: { id: request.sessionId, harness: "claude" },
    agent: request.isInteractive ? agent : undefined,
  };
  const result = await executeSlash(plugin, slash, request.line, host, request.name);
  const { text, markdown, exitCode, handOff } = result;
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

/** Claude Code has one line for all rows, and would cut off the later ones. */
function sayProgress(): Host["progress"] {
  const rows = new Map<string, string>();
  return (line, row = "") => {
    rows.set(row, printableLine(line));
    const share = Math.floor(STATUS_WIDTH / rows.size) - SEPARATOR.length;
    const whole = [...rows.values()].join(SEPARATOR);
    const shared = Array.from(rows.values(), (each) => truncate(each, share)).join(SEPARATOR);
    say({ type: "progress", text: whole.length > STATUS_WIDTH && rows.size > 1 ? shared : whole });
  };
}

function say(message: CommandMessage): void {
  process.stdout.write(`${JSON.stringify(message)}\n`);
}

/** Runs one tool call for Claude Code's module. */
export async function serveTool(plugin: Plugin): Promise<void> {
  const { name, input, sessionId } = (await json(process.stdin)) as ToolRequest;
  try {
    const reply: ToolReply = { text: "" };
    const followUp = (given: FollowUp) => void (reply.followUp = given);
    const host = { ...cliHost().host, session: { id: sessionId }, followUp };
    reply.text = await callTool(plugin.tools ?? {}, name, input, host);
    process.stdout.write(JSON.stringify(reply));
  } catch (error) {
    process.stderr.write(explain(error));
    process.exitCode = 1;
  }
}
