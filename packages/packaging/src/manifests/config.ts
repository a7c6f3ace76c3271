import type { HOOK_EVENTS } from "@pugi/host/claude-codex/hook";

/** A plugin's optional `hosts.config.ts`: what only Claude Code and Codex need to know. */
export interface HostsConfig {
  /** Markdown added to the Codex skill: what the agent should run, and do with the output. */
  skill?: string;
  /** Hooks that have nothing to do where each event is a new process. */
  skipHooks?: (keyof typeof HOOK_EVENTS)[];
  /** Hooks that the plugin marks idle when it can. They start through a script that looks for the mark. */
  idleHooks?: (keyof typeof HOOK_EVENTS)[];
  /** Start a process for `beforeTool` only when the tool edits files. */
  editToolsOnly?: boolean;
}
