import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { parseMarkdown } from "@pugi/toolkit/markdown/tree";
import { withCommas } from "@pugi/toolkit/text/format";
import { inlineCode } from "@pugi/toolkit/text/markdown";
import type { PlanCheck } from "../runs/events.ts";
import { mentionedPaths, plannedFiles } from "./files.ts";
import { SECTIONS, sectionsOf } from "./sections.ts";

/** For a plan or an answer. It is more than any model writes in one reply. */
export const MAX_TEXT_LENGTH = 500_000;

/** Outside the Files section, only a plain word with a folder and an extension is surely a path. */
const SURELY_A_PATH = /^(\w[\w.-]*)(\/[\w.-]+)+$/;

export function checkLength(text: string, what: "plan" | "answer"): void {
  if (text.length <= MAX_TEXT_LENGTH) return;
  const problem = `The ${what} is over ${withCommas(MAX_TEXT_LENGTH)} characters.`;
  throw new UserError(problem, "It has to be shorter.");
}

export function checkPlanText(markdown: string): void {
  if (markdown.trim() === "") throw new UserError("The plan is empty.", "Give the whole plan.");
  checkLength(markdown, "plan");
}

/** Finds the files that a plan would touch, and what it says of the repository that is not so. */
export function checkPlan(markdown: string, root: string): PlanCheck {
  const nodes = parseMarkdown(markdown);
  const sections = sectionsOf(nodes);
  const exists = (path: string) => existsSync(join(root, path));
  const files = plannedFiles(sections, root);
  const warnings = files.flatMap(({ path, change }) => {
    if (/^(\.\.(\/|$)|[/~]|[a-z]:\/)/i.test(path)) {
      return `${inlineCode(path)} is outside the repository.`;
    }
    if (path.includes("*") || exists(path) !== (change === "new")) return [];
    const problem = change === "new" ? "is marked new, but exists" : "does not exist";
    return `${inlineCode(path)} ${problem}.`;
  });

  const planned = new Set(files.map(({ path }) => path));
  for (const path of new Set(mentionedPaths(nodes, root).map((each) => each.path))) {
    // Without a first folder that exists, it may be a module's name or relative to some other folder.
    const folder = SURELY_A_PATH.exec(path)?.[1];
    if (folder && exists(folder) && !planned.has(path) && !exists(path)) {
      warnings.push(`${inlineCode(path)} is mentioned, but does not exist.`);
    }
  }

  const missing = SECTIONS.filter((wanted) => !sections.some(({ name }) => name === wanted));
  if (missing.length > 0) warnings.push(`The plan has no section on: ${missing.join(", ")}.`);
  return { files, warnings };
}
