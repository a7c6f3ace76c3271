/* oxlint-disable -- Generated from packages/packaging/src/manifests/templates/claude-module.ts. Do not edit. */

// Claude Code's native commands and tools. The module has no Node APIs, so each call goes to the CLI.

const TABLE = {
  plugin: "quad-review",
  launcher: "hosts/skills/quad-review/run.mjs",
  commands: [
    {
      names: ["quad-review"],
      preset: [],
      description: "Gate the current change with four reviewers",
      argumentHint: "[FROM...TO]",
    },
    {
      names: ["triple-review"],
      preset: ["--triple"],
      description: "The lighter gate, without the Historical Lens",
      argumentHint: "[FROM...TO]",
    },
  ],
  fullScreen: {
    main: false,
    commands: {
      init: false,
      doctor: false,
      scan: false,
      backtest: false,
      dismiss: false,
      log: false,
      replay: false,
    },
  },
  commandPattern: "^(quad-review:)?(quad-review|triple-review)$",
  tools: [],
};
const OUR_TOOLS = new RegExp(`^mcp__${TABLE.plugin}__`);
const COULD_NOT_RUN = 3;
const NOT_NOW = "Not now";
const NO_RESULT = "The command gave no result.";

export function register(on) {
  const slashByName = new Map();
  const toolByName = new Map();
  const markdownByCall = new Map();
  let isInteractive = false;
  let followUp;

  on("session.start", async ($, event, next) => {
    isInteractive = event.isInteractive;
    const others = (await $.command.list()).filter(({ plugin }) => plugin !== TABLE.plugin);
    const taken = new Set(others.map(({ name }) => name));
    for (const [slash, { names, description, argumentHint }] of TABLE.commands.entries()) {
      // The fallback skill of that name gets the command first, so its name is ours to answer too.
      slashByName.set(`${TABLE.plugin}:${names[0]}`, slash);
      for (const name of names.filter((name) => !taken.has(name))) {
        // A built-in's name is refused, even where the list leaves it out.
        const spec = { name, description, argumentHint };
        const isOurs = await $.command.register(spec).catch(() => false);
        if (!isOurs) continue;
        slashByName.set(name, slash);
        break;
      }
    }
    for (const spec of TABLE.tools) {
      const { tool } = await $.tool.register({ ...spec, isDeferred: false });
      toolByName.set(tool, spec.name);
    }
    return next(event);
  });

  on("command.run", { command: new RegExp(TABLE.commandPattern) }, async ($, event, next) => {
    const slash = slashByName.get(event.command);
    if (slash === undefined) return next(event);
    const name = event.command.replace(/.*:/, "");
    const line = event.args;
    const request = { slash, name, line, sessionId: await $.session.id(), isInteractive };
    const result = await runCommand($, request, next.signal);
    const { text, exitCode, handOff } = result;
    // The result has to be on screen before the question, and in the transcript before the prompt.
    if (isInteractive) $.clock.after(0, () => void deliver($, result));
    if (isInteractive || !handOff) return { text, exitCode };
    return { text, exitCode, context: [`If the user asks for it: ${handOff.prompt}`] };
  });

  on("tool.call", { tool: OUR_TOOLS }, async ($, event, next) => {
    const { tool, tool_use_id: id, ...input } = event;
    const name = toolByName.get(tool);
    if (name === undefined) return next(event);
    const request = { name, input, sessionId: await $.session.id() };
    const { stdout, stderr, code } = await call($, "tool", request);
    if (code !== 0) return { deny: stderr };
    const reply = JSON.parse(stdout);
    if (isInteractive && reply.followUp) {
      followUp = reply.followUp;
      markdownByCall.set(id, followUp.markdown);
    }
    return { result: reply.text };
  });

  on("ui.render", { component: "ToolUse", props: { tool: OUR_TOOLS } }, async ($, event, next) => {
    const text = markdownByCall.get(event.props.tool_use_id);
    if (text === undefined || event.props.isExpanded) return next(event);
    const { Box, Markdown } = $.ui.resolve(event);
    return Box({ marginTop: 1, marginLeft: 2, children: [Markdown({ text })] });
  });

  on("turn.complete", ($, event, next) => {
    if (event.agentId !== undefined) return next(event);
    const due = followUp;
    followUp = undefined;
    if (due && !event.isAborted) $.clock.after(0, () => void offer($, due));
    return next(event);
  });
}

async function runCommand($, request, signal) {
  const shown = wantsTerminal(request) ? await runOnTerminal($, request) : undefined;
  return shown ?? runPiped($, request, signal);
}

/** Asking the CLI would cost a process before each screen. */
function wantsTerminal({ slash, line, isInteractive }) {
  const { main, commands } = TABLE.fullScreen;
  const [first = ""] = [...(TABLE.commands[slash]?.preset ?? []), ...line.trim().split(/\s+/)];
  return isInteractive && (commands[first] ?? main);
}

/** Windows, and a session that is driven from elsewhere, have no terminal to lend. */
async function runOnTerminal($, request) {
  // A child that has the terminal has no pipes, so it leaves its result in a file.
  const home = (await $.env.get("PUGI_HOME")) || `${await $.env.get("HOME")}/.pugi`;
  const cwd = await $.session.root();
  const folder = home.startsWith("/") ? home : `${cwd}/${home}`;
  const file = `${folder}/${TABLE.plugin}/result-${request.sessionId}-${Date.now()}.tmp`;
  const argv = cli($, ["screen", JSON.stringify(request), file]);
  if (!(await $.process.run(argv, { cwd, terminal: true }).catch(() => false))) return undefined;

  const text = await $.fs.read(file).catch(() => undefined);
  // A child that did not finish has left none.
  await $.fs.remove(file).catch(() => {});
  return text === undefined ? failure(await whyNot($)) : JSON.parse(text);
}

async function runPiped($, request, signal) {
  function onOutput(stdout) {
    const message = lastMessage(stdout);
    if (message?.type === "progress") $.ui.status(message.text);
  }
  const { stdout, stderr } = await call($, "command", request, onOutput);
  $.ui.status(undefined);

  const message = lastMessage(stdout);
  if (message?.type === "result") return message;
  return failure(signal?.aborted ? "Cancelled." : stderr.trim() || NO_RESULT);
}

/** What the child said went with its terminal. If it could not even start, it says so again. */
async function whyNot($) {
  const argv = ["node", `${$.plugin.root}/${TABLE.launcher}`, "--version"];
  const { stderr } = await $.process.run(argv, { cwd: await $.session.root() });
  return stderr.trim() || NO_RESULT;
}

function failure(text) {
  return { type: "result", text, exitCode: COULD_NOT_RUN, prompts: [] };
}

async function deliver($, { prompts, handOff }) {
  for (const text of prompts) await $.prompt.submit({ text, asUser: true });
  if (!handOff) return;
  const answer = await $.ui.ask(handOff.question, ["Yes", "No"]).catch(() => "No");
  if (answer === "No") return;
  // Any other answer is what the user typed for the agent, which has the result in front of it.
  await $.prompt.submit({ text: answer === "Yes" ? handOff.prompt : answer, asUser: true });
}

/** `$.command.run` would pass over this module's own hook, so the command is run from here. */
async function offer($, { question, choices }) {
  const labels = [...choices.map(({ label }) => label), NOT_NOW];
  const answer = await $.ui.ask(question, labels).catch(() => NOT_NOW);
  if (answer === NOT_NOW) return;
  const choice = choices.find(({ label }) => label === answer);
  if (!choice) {
    // Any other answer is what the user typed for the agent.
    await $.prompt.submit({ text: answer, asUser: true });
    return;
  }

  const { command: name, line } = choice;
  const slash = TABLE.commands.findIndex(({ names }) => names.includes(name));
  const request = { slash, name, line, sessionId: await $.session.id(), isInteractive: true };
  const result = await runCommand($, request);
  for (const line of result.text.split("\n").filter(Boolean)) $.ui.log(line);
  await deliver($, result);
}

/** Unlike `$.process.run`, a spawned child has no time limit. */
async function call($, role, request, onOutput) {
  const output = { stdout: "", stderr: "" };
  try {
    const input = JSON.stringify(request);
    const child = $.process.spawn({ argv: cli($, [role]), cwd: await $.session.root(), input });
    for await (const { stream, text } of child) {
      output[stream] += text;
      onOutput?.(output.stdout);
    }
    return { ...output, code: (await child.result).code };
  } catch (error) {
    return { stdout: "", stderr: `node could not be run (${String(error)}).`, code: null };
  }
}

function cli($, words) {
  return ["node", `${$.plugin.root}/${TABLE.launcher}`, "--from-host", ...words];
}

/** The last whole line: the piece after it may still be arriving. */
function lastMessage(lines) {
  const end = lines.lastIndexOf("\n");
  if (end === -1) return undefined;
  return JSON.parse(lines.slice(lines.lastIndexOf("\n", end - 1) + 1, end));
}
