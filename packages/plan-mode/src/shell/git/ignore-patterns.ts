// Git applies ignore rules only to files on the disk. To apply them to commits, we read them.

import { lstatSync } from "node:fs";
import { join, resolve } from "node:path";
import { readText } from "@pugi/toolkit/storage/files";
import type { RunContext } from "../policy/rule.ts";
import { queryGit } from "./hardening.ts";

const IGNORE_FILE = ".gitignore";

/** The `!` lets in a file that ignores itself, as that of a Python environment does. */
const LIST_IGNORE_FILES = [
  ["ls-files", "-z", "--cached", "--others", "--exclude-standard", `--exclude=!${IGNORE_FILE}`],
  ["--", `:(glob)**/${IGNORE_FILE}`],
].flat();

/**
 * Every pattern that ignores something, rewritten to hold from the top of the work tree, where
 * `context` must stand. The `!` lines are left out, so these match at least what git ignores.
 */
export async function ignorePatterns(gitFolder: string, context: RunContext): Promise<string[]> {
  const top = context.scope.cwd;
  const [inTree, userFile] = await Promise.all([
    queryGit(LIST_IGNORE_FILES, context),
    userIgnoreFile(context),
  ]);
  const sources = [
    { file: resolve(top, userFile), folder: "" },
    { file: join(gitFolder, "info", "exclude"), folder: "" },
    ...inTree
      .map((path) => ({ file: join(top, path), folder: path.slice(0, -IGNORE_FILE.length) }))
      // Git follows no link to one of these.
      .filter(({ file }) => lstatSync(file, { throwIfNoEntry: false })?.isFile()),
  ];

  const patterns: string[][] = [];
  for (const { file, folder } of sources) {
    patterns.push(patternsIn((await readText(file)) ?? "").map((each) => below(folder, each)));
  }
  return patterns.flat();
}

/** The pattern for just this path from the top. */
export function exactly(path: string): string {
  return `/${path.replace(/[\\*?[]/g, "\\$&").replaceAll("\n", "?")}`;
}

/** With no slash before its end, a pattern matches at any depth. */
export function isFloating(pattern: string): boolean {
  return !pattern.slice(0, -1).includes("/");
}

async function userIgnoreFile(context: RunContext): Promise<string> {
  const [configured] = await queryGit(["config", "-z", "--path", "core.excludesFile"], context);
  const { HOME = "", XDG_CONFIG_HOME } = context.environment;
  if (configured === "") return "/dev/null";
  return configured ?? join(XDG_CONFIG_HOME || join(HOME, ".config"), "git", "ignore");
}

function patternsIn(text: string): string[] {
  const lines = text.split(/\r?\n/).filter((line) => !/^[#!]/.test(line));
  // Spaces at the end count only after a backslash.
  return lines.map((line) => line.replace(/(?<![\\ ]) +$|(?<=\\ ) +$/, "")).filter(Boolean);
}

function below(folder: string, pattern: string): string {
  if (folder === "") return pattern;
  return exactly(folder) + (isFloating(pattern) ? `**/${pattern}` : pattern.replace(/^\//, ""));
}
