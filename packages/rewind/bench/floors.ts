import { lstatSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { scratchFolder } from "@pugi/testkit/scratch";
import pMap from "p-map";
// The work that no exact checkpoint or safe restore can do without, with nothing around it.
import { gitBytes } from "../src/helpers/git/run.ts";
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

export function lstatAll(places: string[]): Promise<number> {
  return timed(() => {
    for (const place of places) lstatSync(place);
  });
}

/**
 * What a restore does after its sweep, less all planning and records: one git unpacks the files and
 * another starts to count their lines, a copy of each is flushed, and each is replaced.
 */
export async function saveAndReplace(root: string, paths: string[]): Promise<void> {
  const copies = scratchFolder("copies");
  const places = paths.map((path) => join(root, path));
  const save = (place: string, index: number) => {
    return writeFile(join(copies, String(index)), readFileSync(place), { flush: true });
  };
  const input = paths.map((path) => `HEAD:${path}\n`).join("");
  await Promise.all([
    gitBytes({ root }, ["cat-file", "--batch", "--buffer"], { input }),
    gitBytes({ root }, ["diff-tree", "-r", "--numstat", "HEAD", "HEAD"]),
    pMap(places, save, { concurrency: 32 }),
  ]);
  for (const place of places) {
    writeFileSync(`${place}.tmp`, readFileSync(place));
    renameSync(`${place}.tmp`, place);
  }
}
