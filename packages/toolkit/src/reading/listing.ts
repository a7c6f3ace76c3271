import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { messageOf, UserError } from "../errors.ts";
import { gitProgram } from "../find-program.ts";
import { gitEnvironment } from "../git-environment.ts";

const MAX_LISTING_BYTES = 256 * 1024 * 1024;
const GITLINK_MODE = "160000";

/**
 * Tracked files, and untracked ones that git does not ignore, from the root and with forward slashes.
 * Each submodule or repository inside is listed by its own rules.
 */
export async function listRepository(root: string, signal?: AbortSignal): Promise<string[]> {
  const [staged, untracked] = await Promise.all([
    lsFiles(root, ["--stage"], signal),
    lsFiles(root, ["--others", "--exclude-standard"], signal),
  ]);
  const tracked = staged.map((entry) => {
    const path = entry.slice(entry.indexOf("\t") + 1);
    return entry.startsWith(GITLINK_MODE) ? `${path}/` : path;
  });
  const entries = [...tracked, ...untracked];

  const listings = [entries.filter((entry) => !entry.endsWith("/"))];
  for (const folder of entries.filter((entry) => entry.endsWith("/"))) {
    if (!existsSync(join(root, folder, ".git"))) continue;
    const inner = await listRepository(join(root, folder), signal);
    listings.push(inner.map((path) => folder + path));
  }
  return listings.flat();
}

async function lsFiles(cwd: string, flags: string[], signal?: AbortSignal): Promise<string[]> {
  const args = ["-c", "core.fsmonitor=false", "ls-files", "-z", ...flags];
  const program = gitProgram();
  const options = { cwd, env: gitEnvironment(), signal, maxBuffer: MAX_LISTING_BYTES };
  try {
    const { stdout } = await promisify(execFile)(program, args, options);
    return stdout.split("\0").slice(0, -1);
  } catch (cause) {
    signal?.throwIfAborted();
    const reason = messageOf(cause).trim().split("\n").at(-1);
    throw new UserError(
      `git could not list the files in ${cwd} (${reason}).`,
      "Run this in a git repository, whose ignore rules say what a model may read.",
      { cause },
    );
  }
}
