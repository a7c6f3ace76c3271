// Claude Code and Codex start a process for each hook of each plugin. A plugin that knows a hook to
// have nothing to do in a session marks it idle, and `hosts/hook.sh` then starts no Node for it.
// With no mark a hook runs, so removing any of these files is always safe.

import { existsSync } from "node:fs";
import { readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing } from "../errors.ts";
import { DAY_MS, removeOldFiles } from "./age.ts";
import { readText, writing } from "./files.ts";
import { pugiHome } from "./home.ts";

export interface SessionHook {
  plugin: string;
  session: string;
  hook: "beforePrompt" | "beforeTool" | "afterReply";
}

/**
 * Marks the hook idle if `hasNoWork` holds, and wakes it if not. Whatever gives it work later has to
 * save that work first, and then call `wakeHooks`.
 */
export async function updateIdle(
  hook: SessionHook,
  hasNoWork: () => Promise<boolean> | boolean,
): Promise<void> {
  const mark = pathOf(hook, "idle");
  if (await hasNoWork()) {
    if (isIdle(hook)) return;
    await removeOldFiles(folderOf(hook.plugin), DAY_MS);
    await write(mark, "");
    // Work that came while the mark was being written has had its `wakeHooks` too early.
    if (await hasNoWork()) return;
  }
  await rm(mark, { force: true });
}

export function isIdle(hook: SessionHook): boolean {
  return existsSync(pathOf(hook, "idle"));
}

/** Makes each hook of a plugin run again, in every session. */
export async function wakeHooks(plugin: string): Promise<void> {
  const folder = folderOf(plugin);
  const names = (await readdir(folder).catch(ignoreMissing)) ?? [];
  for (const name of names) await rm(join(folder, name), { force: true });
}

/** Tells other plugins that this hook runs in the session, so that they can leave shared work to it. */
export function recordRun(hook: SessionHook, promptId: string): Promise<void> {
  return write(pathOf(hook, "ran"), promptId);
}

/** Whether the hook's latest run was for this prompt. */
export async function hasRun(hook: SessionHook, promptId: string): Promise<boolean> {
  return (await readText(pathOf(hook, "ran"))) === promptId;
}

/** A file that cannot be written costs a process, and is no reason to fail a hook. */
function write(path: string, text: string): Promise<void> {
  return writing(path, () => writeFile(path, text, { mode: 0o600 })).catch(() => {});
}

function pathOf({ plugin, session, hook }: SessionHook, ending: "idle" | "ran"): string {
  return join(folderOf(plugin), `${encodeURIComponent(session)}.${hook}.${ending}`);
}

function folderOf(plugin: string): string {
  return pugiHome("hooks", "v1", plugin);
}
