import { rm } from "node:fs/promises";
import { join } from "node:path";
import { explain, UserError } from "@pugi/toolkit/errors";
import { markdownLines } from "@pugi/toolkit/markdown/tree";
import { readText, writePrivate } from "@pugi/toolkit/storage/files";
import { checkPlanText } from "../plans/check.ts";
import { runsFolder } from "../runs/paths.ts";
import { namedPlan, type Plan, planName } from "../runs/run.ts";
import type { Planning } from "./planning.ts";

const UNCHANGED = "Nothing changed. An editor with a window has to wait, as `code --wait` does.";

/** Lets `edit` change a file that holds the plan, and saves that as a new version. Returns what happened. */
export async function editPlan(
  planning: Planning,
  plan: Plan,
  edit: (path: string) => Promise<void>,
): Promise<string> {
  const name = `plan-${planName(planning.run, plan)}-${crypto.randomUUID().slice(0, 8)}.md`;
  const path = join(runsFolder(planning.project.root), name);
  const changedText = async () => {
    const text = normalised((await readText(path)) ?? plan.markdown);
    return text === normalised(plan.markdown) ? undefined : text;
  };

  await writePrivate(path, normalised(plan.markdown));
  try {
    await edit(path);
    const text = await changedText();
    if (text !== undefined) {
      checkPlanText(text);
      const basis = { author: plan.author, version: plan.version };
      await planning.saveVersion(plan.author, { markdown: text, basis, editedByUser: true });
    }
    await rm(path, { force: true });
    const saved = planName(planning.run, namedPlan(planning.run, plan.author));
    return text === undefined ? UNCHANGED : `Saved your edit as plan ${saved}.`;
  } catch (cause) {
    if ((await changedText())?.trim()) {
      throw new UserError(explain(cause), `Your text is in ${path}.`, { cause });
    }
    await rm(path, { force: true });
    throw cause;
  }
}

function normalised(text: string): string {
  return `${markdownLines(text.trimEnd()).join("\n")}\n`;
}
