// The work that no exact checkpoint or safe restore can do without, with nothing around it.
import { execFile } from "node:child_process";
import { lstatSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { scratchFolder } from "@pugi/testkit/scratch";
import pMap from "p-map";
import { timed } from "./figures.ts";

/** Arguments with which Node loads the parts of itself that the engine uses, and reads a hook's input. */
export const BARE_HOOK = [
  "--input-type=module",
  "--eval",
  `
  for (const name of ["child_process", "crypto", "fs/promises", "os", "worker_threads", "zlib"]) {
    await import(name);
  }
  JSON.parse((await import("fs")).readFileSync(0, "utf8"));`,
];

export function lookAtAll(places: string[]): Promise<number> {
  return timed(() => {
    for (const place of places) lstatSync(place);
  });
}

/** Starts git to unpack and git to count lines, flushes a copy of each file, and replaces it. */
export function saveAndReplace(places: string[]): Promise<number> {
  const copies = scratchFolder("copies");
  const startGit = () => promisify(execFile)("git", ["--version"]);
  const save = (place: string, index: number) => {
    return writeFile(join(copies, String(index)), readFileSync(place), { flush: true });
  };
  return timed(async () => {
    await Promise.all([startGit(), startGit(), pMap(places, save, { concurrency: 32 })]);
    for (const place of places) {
      writeFileSync(`${place}.draft`, readFileSync(place));
      renameSync(`${place}.draft`, place);
    }
  });
}
