import { isAbsolute, relative, sep } from "node:path";
import { json } from "node:stream/consumers";
import { explain } from "@pugi/toolkit/errors";
import { recordRun, wakeHooks } from "@pugi/toolkit/storage/idle-hooks";
import { printable } from "@pugi/toolkit/text/printable";
import { cliHost } from "../cli/host.ts";
import type { Hooks } from "../contract/hooks.ts";
import type { Host } from "../contract/host.ts";
import type { Plugin } from "../contract/plugin.ts";

export const EDIT_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit", "apply_patch"];

/** The event of Claude Code and Codex that serves each hook. Neither has one for navigation. */
export const HOOK_EVENTS = {
  sessionStart: "SessionStart",
  beforePrompt: "UserPromptSubmit",
  beforeTool: "PreToolUse",
  afterReply: "Stop",
  shutdown: "SessionEnd",
} as const satisfies Partial<Record<keyof Hooks, string>>;

/** What both hosts write to a hook's stdin. */
export interface HookEvent {
  hook_event_name: (typeof HOOK_EVENTS)[keyof typeof HOOK_EVENTS];
  session_id: string;
  cwd: string;
  /** Claude Code's and Codex's names for one thing. */
  prompt_id?: string;
  turn_id?: string;
  prompt?: string;
  source?: string;
  tool_name?: string;
  tool_input?: unknown;
}

export async function serveHook(plugin: Plugin): Promise<void> {
  const event = (await json(process.stdin)) as HookEvent;
  const cwd = projectFolder(event.cwd, process.env.CLAUDE_PROJECT_DIR);
  const reply = await answerHook(plugin, event, { ...cliHost().host, cwd, ui: undefined });
  // Both hosts show some hooks' output to the model, so having nothing to say prints nothing.
  if (Object.keys(reply).length > 0) process.stdout.write(JSON.stringify(reply));
}

/**
 * In Claude Code an event's folder follows the agent's `cd`, perhaps into a submodule, while the
 * project's folder stays behind when the session moves to a worktree.
 */
export function projectFolder(cwd: string, project = cwd): string {
  const way = relative(project, cwd);
  const [first, second] = way.split(sep);
  // The way to another drive is an absolute path.
  const hasMoved =
    isAbsolute(way) || first === ".." || (first === ".claude" && second === "worktrees");
  return hasMoved ? cwd : project;
}

/** The JSON that answers an event. Notes and a hook's failure are shown to the user. */
export async function answerHook(plugin: Plugin, event: HookEvent, base: Host): Promise<object> {
  const notes: string[] = [];
  const host: Host = {
    ...base,
    session: { id: event.session_id },
    command: commandIn(plugin, event),
    note: (text) => notes.push(text),
  };
  const decision = await decide(plugin, event, host).catch((error: unknown) => {
    host.note(`${plugin.name}: ${explain(error)}`);
  });
  return { ...decision, ...(notes.length > 0 && { systemMessage: printable(notes.join("\n")) }) };
}

/** Codex, whose events name a turn, has no slash commands. In Claude Code the last name is the surest. */
function commandIn({ slashCommands: [first] }: Plugin, event: HookEvent): string | undefined {
  return first && event.turn_id === undefined ? `/${first.names.at(-1)}` : undefined;
}

async function decide(plugin: Plugin, event: HookEvent, host: Host): Promise<object | void> {
  const { name, hooks = {} } = plugin;
  const hookEventName = event.hook_event_name;
  const id = event.prompt_id ?? event.turn_id ?? crypto.randomUUID();
  const own = { plugin: name, session: event.session_id };
  switch (hookEventName) {
    case "SessionStart":
      if (event.source === "compact") return undefined;
      // A resumed session may have lost the plugin that a hook left its work to.
      return wakeHooks(name).finally(() => hooks.sessionStart?.(host));
    case "UserPromptSubmit": {
      const added = await hooks.beforePrompt?.({ id, text: event.prompt ?? "" }, host);
      await recordRun({ ...own, hook: "beforePrompt" }, id);
      return added && { hookSpecificOutput: { hookEventName, additionalContext: added.context } };
    }
    case "PreToolUse": {
      const tool = event.tool_name ?? "";
      const call = { name: tool, input: event.tool_input, editsFiles: EDIT_TOOLS.includes(tool) };
      const refusal = await hooks.beforeTool?.(call, host);
      if (!refusal) return undefined;
      const denial = { permissionDecision: "deny", permissionDecisionReason: refusal.deny };
      return { hookSpecificOutput: { hookEventName, ...denial } };
    }
    case "Stop": {
      const more = await hooks.afterReply?.({ id }, host);
      await recordRun({ ...own, hook: "afterReply" }, id);
      return more && { decision: "block", reason: more.followUp };
    }
    case "SessionEnd":
      return hooks.shutdown?.(host);
  }
}
