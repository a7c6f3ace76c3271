import { watch } from "node:fs";
import { mkdir, readdir, rm, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing } from "@pugi/toolkit/errors";
import { isRunning, processIdentity } from "../helpers/lock/processes.ts";
import { digest, type Project } from "../project.ts";

/**
 * Lets a second terminal wake this process. It watches an empty file that names its session and
 * itself, and a sender touches that file. Returns the way to stop.
 */
export async function listen(project: Project, onWake: () => void): Promise<() => Promise<void>> {
  const path = join(folderOf(project), prefixOf(project) + processIdentity());
  await mkdir(folderOf(project), { recursive: true, mode: 0o700 });
  await writeFile(path, "", { mode: 0o600 });
  const watcher = watch(path, { persistent: false }, onWake).on("error", () => {});
  return async () => {
    watcher.close();
    await rm(path, { force: true });
  };
}

/** Returns whether a process listens for the project's session. */
export async function wakeListener(project: Project): Promise<boolean> {
  const name = (await liveListeners(project)).find((one) => one.startsWith(prefixOf(project)));
  if (name === undefined) return false;
  const now = new Date();
  await utimes(join(folderOf(project), name), now, now).catch(ignoreMissing);
  return true;
}

/** A host that was killed leaves its file behind, which is removed here. */
async function liveListeners(project: Project): Promise<string[]> {
  const folder = folderOf(project);
  const live: string[] = [];
  for (const name of (await readdir(folder).catch(ignoreMissing)) ?? []) {
    if (isRunning(name.slice(name.indexOf("-") + 1))) live.push(name);
    else await rm(join(folder, name), { force: true, recursive: true });
  }
  return live;
}

function folderOf({ folder }: Project): string {
  return join(folder, "listeners");
}

function prefixOf({ session = "" }: Project): string {
  return `${digest(session)}-`;
}
