import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, extname, isAbsolute, join, sep } from "node:path";
import { UserError } from "./errors.ts";

/** What Windows can start, directly or through cmd.exe. */
const ENDINGS = sep === "\\" ? [".exe", ".cmd", ".bat"] : [""];
/** Where Unix looks when there is no PATH. */
const DEFAULT_PATH = "/usr/bin:/bin";

/**
 * The path of a program on PATH. Given a bare name, Windows would look in the working folder first,
 * and so run a repository's own `git.exe` or `gh.cmd`. So do `which` and execa.
 */
export function findProgram(
  name: string,
  env: NodeJS.ProcessEnv = process.env,
  endings = ENDINGS,
): string | undefined {
  // A copy of Windows' environment keeps its spelling.
  const folders = (env.PATH ?? env.Path ?? DEFAULT_PATH).split(delimiter);
  const hasEnding = endings.includes(extname(name).toLowerCase());
  const files = hasEnding ? [name] : endings.map((ending) => name + ending);
  return folders
    .flatMap((folder) => files.map((file) => join(folder, file)))
    .find((path) => isAbsolute(path) && isProgram(path));
}

/** A program that the user chose, by its path or by its name on PATH. */
export function chosenProgram(word: string): string | undefined {
  return basename(word) === word ? findProgram(word) : word;
}

/** Git is started with no shell, which a script would need. */
export function gitProgram(): string {
  const path = findProgram("git", process.env, ENDINGS.slice(0, 1));
  if (path) return path;
  throw new UserError("git is not on PATH.", "Install git and put it on PATH.");
}

function isProgram(path: string): boolean {
  try {
    // Most folders lack the file, and an exception for each would be slow.
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
