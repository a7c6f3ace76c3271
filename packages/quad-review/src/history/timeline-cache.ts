import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { writePrivate } from "@pugi/host/storage/files";
import { pugiHome } from "@pugi/host/storage/home";
import type { Repository } from "../helpers/git/repository.ts";
import type { Step } from "./timeline.ts";

/** Part of the file's name, so releases that differ in it never read or overwrite each other's. */
const VERSION = 1;

/** Steps by commit id. All of it can be asked of git again, so an unreadable cache is an empty one. */
export async function loadSteps(repository: Repository): Promise<Map<string, Step>> {
  try {
    const steps = JSON.parse(await readFile(cacheFile(repository), "utf8")) as Step[];
    return new Map(steps.map((step) => [step.commit, step]));
  } catch {
    return new Map();
  }
}

/** A home folder that cannot be written to costs the next run time, and this one nothing. */
export async function saveSteps(repository: Repository, steps: Map<string, Step>): Promise<void> {
  await writePrivate(cacheFile(repository), JSON.stringify([...steps.values()])).catch(() => {});
}

function cacheFile({ commonDir }: Repository): string {
  const clone = createHash("sha256").update(commonDir).digest("hex").slice(0, 16);
  return pugiHome("quad-review", "history", `${clone}.v${VERSION}.json`);
}
