import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { withCommas } from "@pugi/toolkit/text/format";
import { inlineCode } from "@pugi/toolkit/text/markdown";
import type { PlanCheck } from "../runs/events.ts";
import { type PlanLine, readLines, SECTIONS } from "./sections.ts";

type PlannedFile = PlanCheck["files"][number];

/** An entry names its file at the start, and the patterns are slow on a long line of dots. */
const MAX_ENTRY_LENGTH = 500;
const ENTRY = /^\s*(?:[-*+|]|\d+[.)])\s(.*)/;
const BARE_PATH = /^[\s*]*([\w@./-]*[./][\w./-]*\w)/;
/** Outside the Files section, only a word with a folder and an extension is surely a path. */
const MENTIONED_PATH = /`(\w[\w.-]*(?:\/[\w.-]+)+\.[A-Za-z]\w*)(?::[\d,:-]+)?`/g;

/** For a plan or an answer. It is more than any model writes in one reply. */
export const MAX_TEXT_LENGTH = 500_000;

export function checkLength(text: string, what: "plan" | "answer"): void {
  if (text.length <= MAX_TEXT_LENGTH) return;
  const problem = `The ${what} is over ${withCommas(MAX_TEXT_LENGTH)} characters.`;
  throw new UserError(problem, "It has to be shorter.");
}

/** Finds the files that a plan would touch, and what it says of the repository that is not so. */
export function checkPlan(markdown: string, root: string): PlanCheck {
  const lines = readLines(markdown);
  const exists = (path: string) => existsSync(join(root, path));
  const files = plannedFiles(lines, root);
  const warnings = files.flatMap(({ path, change }) => {
    if (/^(\.\.(\/|$)|[/~])/.test(path)) return `${inlineCode(path)} is outside the repository.`;
    if (path.includes("*") || exists(path) !== (change === "new")) return [];
    const problem = change === "new" ? "is marked new, but exists" : "does not exist";
    return `${inlineCode(path)} ${problem}.`;
  });

  const planned = new Set(files.map(({ path }) => path));
  for (const path of mentionedPaths(lines)) {
    // Without a first folder that exists, it may be a module's name or relative to some other folder.
    const isOurs = exists(path.slice(0, path.indexOf("/")));
    if (isOurs && !planned.has(path) && !exists(path)) {
      warnings.push(`${inlineCode(path)} is mentioned, but does not exist.`);
    }
  }

  const missing = SECTIONS.filter((name) => !lines.some(({ section }) => section === name));
  if (missing.length > 0) warnings.push(`The plan has no section on: ${missing.join(", ")}.`);
  return { files, warnings };
}

function plannedFiles(lines: PlanLine[], root: string): PlannedFile[] {
  const files = new Map<string, PlannedFile>();
  let listIndent = Infinity;
  for (const { text, section, kind } of lines) {
    if (section !== "Files" || kind !== "prose") continue;
    const entry = ENTRY.exec(text.slice(0, MAX_ENTRY_LENGTH))?.[1] ?? "";
    const written = /`([^`]+)`/.exec(entry) ?? BARE_PATH.exec(entry);
    const indent = text.search(/\S/);
    // What is nested under a file's entry describes the change, and names functions.
    if (!written?.[1] || indent > listIndent) continue;
    listIndent = indent;

    const path = posix.normalize(written[1].replace(`${root}/`, "").replace(/:[\d,:-]+$/, ""));
    if (!files.has(path)) files.set(path, { path, change: changeOf(entry.split(written[0])) });
  }
  return [...files.values()];
}

/** From the word just before or after the path: "add a check" further on makes no file new. */
function changeOf([before = "", after = ""]: string[]): PlannedFile["change"] {
  const label = /^[\s*]*(?:\(([^)]*)\)|[|:–—-]\s*(\w+(?: file)?)\s*(?:[|:,.;]|$))/.exec(after);
  const words = `${before} ${label?.[1] ?? label?.[2] ?? ""}`;
  if (/\b(new|create[ds]?)\b/i.test(words)) return "new";
  return /\b(delete|remove)[ds]?\b/i.test(words) ? "delete" : "edit";
}

function mentionedPaths(lines: PlanLine[]): Set<string> {
  const prose = lines.filter(({ kind }) => kind === "prose");
  return new Set(
    prose.flatMap(({ text }) => Array.from(text.matchAll(MENTIONED_PATH), ([, path = ""]) => path)),
  );
}
