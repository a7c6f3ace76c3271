import { freeName } from "../command/names.ts";
import type { Plugin, SlashCommand } from "../contract/plugin.ts";
import type { Pi, PiModules } from "./api.ts";
import { registerHooks } from "./hooks.ts";
import { Session } from "./session.ts";

/** The Pi adapter. Pi calls the result once for each session. */
export function piExtension(plugin: Plugin): (pi: Pi, modules: PiModules) => void {
  return (pi, modules) => {
    const session = new Session(plugin, pi, modules);
    let hasCommands = false;
    // Which names are free is known only once every extension has loaded.
    pi.on("session_start", (_, context) => {
      session.open(context);
      if (!hasCommands) for (const slash of plugin.slashCommands) registerCommand(session, slash);
      hasCommands = true;
    });
    registerTools(session);
    registerHooks(session);
  };
}

function registerCommand(session: Session, slash: SlashCommand): void {
  const { pi, plugin } = session;
  // Pi numbers the commands that share a name: `plan:1`, `plan:2`.
  const taken = new Set(pi.getCommands().map((command) => command.name.replace(/:\d+$/, "")));
  const name = freeName(slash, (candidate) => taken.has(candidate));
  if (name === undefined) return;
  session.command ??= `/${name}`;

  pi.registerCommand(name, {
    description: slash.description,
    async getArgumentCompletions(line) {
      const { complete } = await import("../command/complete.ts");
      const completions = complete(plugin, slash, line);
      return completions.length > 0 ? completions : null;
    },
    async handler(line, context) {
      // Pi exits with 0 after a handler that threw, which a gate would take for a pass.
      if (!context.hasUI) process.exitCode = 3;
      const { runSlashCommand } = await import("./calls.ts");
      await session.started;
      await runSlashCommand(session, context, { slash, name, line });
    },
  });
}

function registerTools(session: Session): void {
  for (const [name, tool] of Object.entries(session.plugin.tools ?? {})) {
    session.pi.registerTool({
      name,
      label: name,
      description: tool.description,
      parameters: tool.parameters,
      async execute(_id, input, signal) {
        const { withHost } = await import("./calls.ts");
        await session.started;
        const text = await withHost(session, (host) => tool.run(input, host), signal);
        return { content: [{ type: "text", text }], details: undefined };
      },
    });
  }
}
