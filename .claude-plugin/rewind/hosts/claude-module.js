/* oxlint-disable -- Generated from packages/host/src/manifests/templates/claude-module.ts. Do not edit. */
// Claude Code's native commands and tools. The module has no Node APIs, so each call goes to the CLI.

const TABLE = {
  plugin: "rewind",
  launcher: "hosts/skills/rewind/run.mjs",
  commands: [
    { names: ["rewind-files"], description: "Take the files back to an earlier turn" },
    { names: ["rewind-undo"], description: "Undo the last restore of files" },
  ],
  commandPattern: "^(rewind-files|rewind-undo)$",
  tools: [],
};
const COULD_NOT_RUN = 3;

export function register(on) {
  const slashByName = new Map();
  const toolByName = new Map();
  let isInteractive = false;

  on("session.start", async ($, event, next) => {
    isInteractive = event.isInteractive;
    const others = (await $.command.list()).filter(({ plugin }) => plugin !== TABLE.plugin);
    const taken = new Set(others.map(({ name }) => name));
    for (const [slash, { names, ...described }] of TABLE.commands.entries()) {
      for (const name of names.filter((name) => !taken.has(name))) {
        // A built-in's name is refused, even where the list leaves it out.
        const isOurs = await $.command.register({ name, ...described }).catch(() => false);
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
    const { command: name, args: line } = event;
    const request = { slash, name, line, sessionId: await $.session.id(), isInteractive };
    const result = await runCommand($, { ...request, canLendTerminal: isInteractive }, next.signal);
    const { text, exitCode, handOff } = result;
    // The result has to be on screen before the question, and in the transcript before the prompt.
    if (isInteractive) $.clock.after(0, () => void deliver($, result));
    if (isInteractive || !handOff) return { text, exitCode };
    return { text, exitCode, context: [`If the user asks for it: ${handOff.prompt}`] };
  });

  on("tool.call", { tool: new RegExp(`^mcp__${TABLE.plugin}__`) }, async ($, event, next) => {
    const { tool, tool_use_id: _, ...input } = event;
    const name = toolByName.get(tool);
    if (name === undefined) return next(event);
    const request = { name, input, sessionId: await $.session.id() };
    const { stdout, stderr, code } = await call($, "tool", request);
    return code === 0 ? { result: stdout } : { deny: stderr };
  });
}

async function runCommand($, request, signal) {
  function onOutput(stdout) {
    const message = lastMessage(stdout);
    if (message?.type === "progress") $.ui.status(message.text);
  }
  const { stdout, stderr } = await call($, "command", request, onOutput);
  $.ui.status(undefined);

  let message = lastMessage(stdout);
  if (message?.type === "terminal") {
    const { file } = message;
    const lent = await $.process
      .run(cli($, ["screen", file]), { cwd: await $.session.root(), terminal: true })
      .catch(() => false);
    const lines = await $.fs.read(file);
    await $.fs.remove(file);
    // Windows, and a session that is driven from elsewhere, have no terminal to lend.
    if (!lent) return runCommand($, { ...request, canLendTerminal: false }, signal);
    message = lastMessage(lines);
  }
  if (message?.type === "result") return message;
  const text = signal.aborted ? "Cancelled." : stderr.trim() || "The command gave no result.";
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
