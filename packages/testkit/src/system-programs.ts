import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { SYSTEM_PATH } from "./environment.ts";
import { PROGRAM_CACHE } from "./programs.ts";

/** Where `.ci/install-programs` puts the programs that it takes from conda-forge. */
const CONDA_BINS = ["conda", "ollama"].map((prefix) => join(PROGRAM_CACHE, prefix, "bin"));

/** The path of a program that npm cannot install. A missing one fails the test by name. */
export function systemProgram(name: string): string {
  const candidates = [...CONDA_BINS, ...SYSTEM_PATH.split(delimiter)].map((bin) => join(bin, name));
  const path = candidates.find((candidate) => existsSync(candidate));
  if (path) return path;
  throw new Error(`This needs the program ${name}. Install it, or run .ci/install-programs.`);
}
