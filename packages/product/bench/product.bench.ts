// What the five packed plugins cost inside the real hosts. Every model is scripted and instant.
//
// Commands: a host runs on a 180 by 50 pseudo-terminal, and its agent makes the change in one turn.
// The clock runs from the Enter after a command until its result is on screen; the figure is the
// median of three, the first use included. "Shell" is the same command through the CLI, on the
// state that Pi left. The gate's reviewers report one finding in each changed file, which diff-review
// and the tutor then load. Codex has no commands for plugins.
//
// Turns: two sessions of a host, with all five plugins and with none, take turns. In each turn the
// agent edits a file through its shell, and the clock stops when the host reports the turn's end.
// A real model would hide the checkpoint that Pi and OpenCode take while it thinks.

import { join } from "node:path";
import { Pty } from "@pugi/testkit/bench/pty";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { packPlugin } from "@pugi/testkit/pack";
import { COMMANDS, timeCommands } from "./commands.ts";
import { Display } from "./display.ts";
import { type BenchHost, HOSTS, setupOf } from "./hosts.ts";
import { createProject, findingInEachFile, LARGE, MAKE_CHANGE, SMALL } from "./project.ts";
import { timeBareSweeps, timeTurns } from "./turns.ts";

const SHELL_PROMPT = /shell>\s*$/;

const model = await startModelServer();
const folders = new Map<string, string>();
for (const { plugin } of COMMANDS) folders.set(plugin, (await packPlugin(plugin)).folder);
const plugins = [...folders].map(([name, folder]) => ({ name, folder }));

/** Cells by row, then by column. */
type Table = Record<string, Record<string, string>>;

function addColumn(table: Table, column: string, times: number[]): void {
  for (const [index, { label }] of COMMANDS.entries()) {
    table[label] = { ...table[label], [column]: ms(times[index] ?? Number.NaN) };
  }
}

function paste(text: string): string {
  return `\x1b[200~${text} \x1b[201~`;
}

function playCommands(host: BenchHost): void {
  const agent = steps({ toolCalls: [host.shellCall(MAKE_CHANGE)] }, "Edited.");
  model.play((request) => {
    const { system, user } = request;
    if (system.includes('"findings"')) return findingInEachFile(user);
    if (system.includes("You plan a change")) {
      return `## Goal\nplanned-${/task\d+/.exec(user)?.[0]}`;
    }
    return agent(request);
  });
}

function inHost(host: BenchHost, ready: RegExp, cwd: string): Promise<number[]> {
  host.terminal?.prepare?.(cwd);
  return Pty.run(host.program, { cwd, env: host.env }, async (pty) => {
    const display = new Display(pty);
    await display.send("\r", (screen) => ready.test(screen));
    await display.send(paste("Edit"), (screen) => /\bEdit\b/.test(screen));
    await display.send("\r", (screen) => screen.includes("Edited."));
    const commands = COMMANDS.map((command) => ({ ...command, ...command.inHosts }));
    return timeCommands(commands, {
      display,
      ready,
      keysFor: ({ plugin, names }, words) => paste(`/${names?.[host.name] ?? plugin} ${words}`),
    });
  });
}

function inShell({ env }: BenchHost, cwd: string): Promise<number[]> {
  return Pty.run("sh", { cwd, env: { ...env, PS1: "shell> " } }, async (pty) => {
    const display = new Display(pty);
    await display.send("\r", (screen) => SHELL_PROMPT.test(screen));
    return timeCommands(COMMANDS, {
      display,
      ready: SHELL_PROMPT,
      keysFor({ plugin }, words) {
        return `node ${join(folders.get(plugin) ?? "", "dist", "bin.js")} ${words}`;
      },
    });
  });
}

function ms(time: number): string {
  return `${Math.round(time)} ms`;
}

function print(title: string, table: Table): void {
  const columns = Object.keys(Object.values(table)[0] ?? {});
  console.log(
    `\n### ${title}\n\n| | ${columns.join(" | ")} |\n|${"---|".repeat(columns.length + 1)}`,
  );
  for (const [label, cells] of Object.entries(table)) {
    console.log(`| ${label} | ${Object.values(cells).join(" | ")} |`);
  }
}

const small = { size: SMALL, repository: createProject(SMALL), table: {} };
const large = { size: LARGE, repository: createProject(LARGE), table: {} };
const turns: Table = {};
for (const install of HOSTS) {
  const host = await install(await setupOf(plugins, model.url));
  for (const { repository, table } of [small, large]) {
    if (!host.terminal) continue;
    playCommands(host);
    const times = await inHost(host, host.terminal.ready, repository.root);
    if (host.name === "Pi") addColumn(table, "Shell", await inShell(host, repository.root));
    addColumn(table, host.name, times);
    repository.git("restore", ".");
  }

  const bare = await install(await setupOf([], model.url));
  const { five, none } = await timeTurns([host, bare], model, large.repository);
  large.repository.git("restore", ".");
  turns[host.name] = { "No plugin": ms(none), "All five": ms(five), Added: ms(five - none) };
}
await model.close();

for (const { size, table } of [small, large]) {
  print(`From Enter to the result, ${size.label}`, table);
}
print(`One turn, in ${LARGE.files.toLocaleString("en")} files`, turns);
const floor = await timeBareSweeps(large.repository);
console.log(
  `\nFloor in Claude Code and Codex: a Node that calls lstat on each file, at each end of a turn, adds ${ms(floor)}.`,
);
