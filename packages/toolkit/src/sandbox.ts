import { once } from "node:events";
import { access, constants } from "node:fs/promises";
import { createServer } from "node:net";
import { dirname } from "node:path";
import { hasCode, UserError } from "./errors.ts";
import { pugiHome } from "./storage/home.ts";

const APPROVAL =
  'Run the command again with approval to run outside the sandbox (sandbox_permissions: "require_escalated").';

/** What Codex's sandbox withholds from this process, and which approval lifts that. */
export async function sandboxAdvice(): Promise<string | undefined> {
  const limits = await sandboxLimits();
  return limits && `${limits} ${APPROVAL}`;
}

/** For a command that listens, or leaves a process behind, and would otherwise fail unseen. */
export async function refuseInSandbox(): Promise<void> {
  if (await sandboxLimits()) {
    // The CLI follows every such failure with `sandboxAdvice`.
    throw new UserError("This cannot run inside a sandbox.", "");
  }
}

async function sandboxLimits(): Promise<string | undefined> {
  if (!process.env.CODEX_THREAD_ID) return undefined;
  const blocked = [];
  if (!(await canListen())) blocked.push("the network");
  if (await isReadOnly(pugiHome())) blocked.push(`writing to ${pugiHome()}`);
  return blocked.length > 0 ? `Codex's sandbox blocks ${blocked.join(" and ")}.` : undefined;
}

/** Codex's variable that says so stays set in a command that was approved, so the limit is tried. */
async function canListen(): Promise<boolean> {
  const server = createServer().listen(0, "127.0.0.1");
  try {
    await once(server, "listening");
    return true;
  } catch (error) {
    return !hasCode(error, "EPERM", "EACCES");
  } finally {
    server.close();
  }
}

async function isReadOnly(path: string): Promise<boolean> {
  try {
    await access(path, constants.W_OK);
    return false;
  } catch (error) {
    if (hasCode(error, "ENOENT") && path !== dirname(path)) return isReadOnly(dirname(path));
    return hasCode(error, "EROFS", "EPERM", "EACCES");
  }
}
