import { existsSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { SYSTEM_PATH } from "./environment.ts";
import { PROGRAM_CACHE } from "./programs.ts";
import { scratchFolder } from "./scratch.ts";

/** Where `.ci/install-programs` puts the programs that it takes from conda-forge. */
const CONDA_BINS = ["conda", "peers", "ollama"].map((prefix) => join(PROGRAM_CACHE, prefix, "bin"));

/** The path of a program that npm cannot install. A missing one fails the test by name. */
export function systemProgram(name: string): string {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  const candidates = [...CONDA_BINS, ...SYSTEM_PATH.split(delimiter)].map((bin) => join(bin, file));
  const path = candidates.find((candidate) => existsSync(candidate));
  if (path) return path;
  throw new Error(`This needs the program ${name}. Install it, or run .ci/install-programs.`);
}

/** A PATH with git on it, and neither `gh` nor an agent of this machine. */
export function pathWithGitAlone(): string {
  const git = systemProgram("git");
  // Git for Windows has a folder to itself, and does not start from anywhere else.
  if (process.platform === "win32") return dirname(git);
  const folder = scratchFolder("bin");
  symlinkSync(git, join(folder, "git"));
  return folder;
}
