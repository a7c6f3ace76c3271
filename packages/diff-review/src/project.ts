import { hash } from "node:crypto";
import { lstat, readFile, readlink, realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { ignoreMissing, UsageError, UserError } from "@pugi/toolkit/errors";
import { getOrCreate } from "@pugi/toolkit/maps";
import { pathInside } from "@pugi/toolkit/paths";
import { DAY_MS } from "@pugi/toolkit/storage/age";
import { pugiHome } from "@pugi/toolkit/storage/home";
import { splitLines } from "./helpers/diff/lines.ts";
import { findRepository, type Repository } from "./helpers/git/repository.ts";
import { MEBIBYTE } from "./helpers/snapshot/base/limits.ts";
import { tryLstat } from "./helpers/snapshot/base/stat.ts";
import { followMove, labelStore } from "./helpers/snapshot/store/moves.ts";
import { fileNameFor, findStore, type Store } from "./helpers/snapshot/store/store.ts";

/** The files under review, and where our own data about them is kept. */
export interface Project {
  root: string;
  /** Where the user is, which the paths that they type start from. */
  cwd: string;
  signal: AbortSignal;
  folder: string;
  /** Present once a session has been recorded here. */
  store?: Store;
  /** The session whose work is under review, and to which comments go. */
  session?: string;
  /** Rejects in a plain folder, which only a session's checkpoints can be compared with. */
  repository(): Promise<Repository>;
}

const MAX_FILE_MB = 64;
/** A terminal of its own joins the latest session, unless that has been silent for this long. */
const SESSION_LIFE_MS = DAY_MS;

export async function openProject(host: Host): Promise<Project> {
  const { cwd, signal } = host;
  const store = findStore(host);
  // A store knows the root, which saves starting git before the first frame.
  let finding = store ? undefined : findRepository(cwd, signal);
  const root = store?.worktree ?? (await finding)?.root ?? (await realpath(cwd));

  async function repository(): Promise<Repository> {
    const found = await (finding ??= findRepository(cwd, signal));
    if (found?.root === root) return found;
    throw new UserError(`${root} is not a git repository.`, "Run this in one, or pass --cwd DIR.");
  }
  const folder = pugiHome("diff-review", fileNameFor(root, basename(root)));
  followMove({ root: folder, worktree: root });
  // Reading a diff has to work where nothing can be written, as in a sandbox.
  await labelStore({ root: folder, worktree: root }).catch(() => {});
  const session = host.session?.id ?? (store && (await recentSession(store)));
  return { root, cwd, signal, folder, store, session, repository };
}

async function recentSession(store: Store): Promise<string | undefined> {
  const { listCheckpoints } = await import("./helpers/snapshot/store/log.ts");
  const latest = (await listCheckpoints(store)).findLast(({ session }) => session !== undefined);
  return latest && Date.now() - latest.time < SESSION_LIFE_MS ? latest.session : undefined;
}

export function exists(folder: string, path: string): boolean {
  return tryLstat(resolve(folder, path)) !== undefined;
}

/** A path that the user typed, as a path from the root. The root itself is "". */
export async function projectPath({ root, cwd }: Project, typed: string): Promise<string> {
  const file = resolve(await realpath(cwd), typed);
  const folder = (await realpath(dirname(file)).catch(ignoreMissing)) ?? dirname(file);
  const path = pathInside(root, join(folder, basename(file)));
  if (path === undefined) throw new UsageError(`${file} is outside ${root}.`, "Check the path.");
  return path;
}

/** A working file as git sees it: a link is its target's name. `undefined` when there is none. */
export async function readLines({ root }: Project, path: string): Promise<string[] | undefined> {
  const file = join(root, path);
  const stats = await lstat(file).catch(ignoreMissing);
  if (stats?.isSymbolicLink()) return [await readlink(file)];
  if (!stats?.isFile()) return undefined;
  if (stats.size > MAX_FILE_MB * MEBIBYTE) {
    throw new UserError(`${path} is larger than ${MAX_FILE_MB} MB.`, "Choose a smaller file.");
  }
  return splitLines(await readFile(file, "utf8"));
}

/** A file that cannot be read has no lines, so that it costs no more than its own comments' places. */
export function readLinesOrNone(project: Project, path: string): Promise<string[] | undefined> {
  return readLines(project, path).catch(() => []);
}

export function digest(text: string | Buffer): string {
  return hash("sha256", text).slice(0, 24);
}

/** Computes the value for each key once. */
export function once<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => getOrCreate(known, key, () => compute(key));
}
