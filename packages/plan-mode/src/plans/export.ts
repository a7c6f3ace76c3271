import { constants, existsSync } from "node:fs";
import { copyFile, link, mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { hasCode, messageOf, UserError } from "@pugi/toolkit/errors";
import type { PlanProject } from "../config/project.ts";
import { type Plan, type PlanRun, taskLine } from "../runs/run.ts";
import { planDocument } from "./report.ts";

/** Writes to `path`, or to the first free name in the export folder. It never replaces a file. */
export async function exportPlan(
  { root, options }: PlanProject,
  run: PlanRun,
  plan: Plan,
  path?: string,
): Promise<string> {
  const text = planDocument(run, plan);
  if (path !== undefined) {
    if (await createFile(path, text)) return path;
    throw new UserError(`${path} already exists.`, "Choose another name.");
  }
  const words =
    taskLine(run, 60)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const stem = resolve(root, options.exportFolder, ["plan", ...words.slice(0, 6)].join("-"));
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? `${stem}.md` : `${stem}-${number}.md`;
    if (await createFile(candidate, text)) return candidate;
  }
}

/** The file appears whole or not at all, since half a plan could be taken for all of it. */
async function createFile(path: string, text: string): Promise<boolean> {
  if (existsSync(path)) return false;
  const tempFile = join(dirname(path), `.plan-${crypto.randomUUID()}.tmp`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(tempFile, text, { flag: "wx" });
    // Unlike a rename, neither replaces a file. Some file systems have no links.
    await link(tempFile, path).catch(() => copyFile(tempFile, path, constants.COPYFILE_EXCL));
    return true;
  } catch (cause) {
    if (hasCode(cause, "EEXIST") && existsSync(tempFile)) return false;
    const next = "Check the folder and the free space. The plan is still in its run.";
    throw new UserError(`Could not write ${path} (${messageOf(cause)}).`, next, { cause });
  } finally {
    if (existsSync(tempFile)) await rm(tempFile);
  }
}
