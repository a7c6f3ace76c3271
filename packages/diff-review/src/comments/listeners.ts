import { watch } from "node:fs";
import { mkdir, readdir, rm, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing } from "@pugi/toolkit/errors";
import { isRunning, processIdentity } from "../helpers/lock/processes.ts";
import { digest, type Workspace } from "../workspace.ts";

/**
 * Lets a second terminal wake this process. It watches an empty file that names its session and
 * itself, and a sender touches that file. Returns the way to stop.
 */
export async function listen(
  workspace: Workspace,
  onWake: () => void,
): Promise<() => Promise<void>> {
  const path = join(folderOf(workspace), prefixOf(workspace) + processIdentity());
  await mkdir(folderOf(workspace), { recursive: true, mode: 0o700 });
  await writeFile(path, "", { mode: 0o600 });
  const watcher = watch(path, { persistent: false }, onWake).on("error", () => {});
  return async () => {
    watcher.close();
    await rm(path, { force: true });
  };
}

/** Returns whether a process listens for the workspace's session. */
export async function wakeListener(workspace: Workspace): Promise<boolean> {
  const name = (await liveListeners(workspace)).find((one) => one.startsWith(prefixOf(workspace)));
  if (name === undefined) return false;
  const now = new Date();
  await utimes(join(folderOf(workspace), name), now, now).catch(ignoreMissing);
  return true;
}

/** A host that was killed leaves its file behind, which is removed here. */
async function liveListeners(workspace: Workspace): Promise<string[]> {
  const folder = folderOf(workspace);
  const live: string[] = [];
  for (const name of (await readdir(folder).catch(ignoreMissing)) ?? []) {
    if (isRunning(name.slice(name.indexOf("-") + 1))) live.push(name);
    else await rm(join(folder, name), { force: true, recursive: true });
  }
  return live;
}

function folderOf({ folder }: Workspace): string {
  return join(folder, "listeners");
}

function prefixOf({ session = "" }: Workspace): string {
  return `${digest(session)}-`;
}
