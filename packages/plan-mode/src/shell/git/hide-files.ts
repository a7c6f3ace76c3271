// Commits and stashes can hold secret files, and files that are ignored today. We mark both with an
// attribute that makes git take them for binary, so that it prints only that they differ.

import { existsSync } from "node:fs";
import { mkdir, readdir, symlink, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { isSecretPath, SECRET_GLOBS, TEMPLATE_GLOBS } from "@pugi/toolkit/reading/secrets";
import { readText } from "@pugi/toolkit/storage/files";
import { type RunContext, inFolder } from "../policy/rule.ts";
import { queryGit, type GitSetting, withSettings } from "./hardening.ts";
import { exactly, ignorePatterns, isFloating } from "./ignore-patterns.ts";

/** The repository that git works in, which may be a submodule, with its files hidden. */
export interface MaskedCheckout {
  top: string;
  context: RunContext;
  /** Takes absolute paths. */
  findHidden(paths: string[]): Promise<string | undefined>;
}

/** What being hidden does to a file. */
interface Mask {
  rules: string[];
  settings: GitSetting[];
}

const HIDDEN = "plan-mode-hidden";

const LOCATE = ["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir"];

const AS_BINARY: Mask = { rules: [`[attr]${HIDDEN} -diff`], settings: [] };

/**
 * `-S` searches binary files too, but not those that a converter turns into nothing. With converters
 * on, every other file needs a driver that no setting can name, and links use the default one.
 */
function asEmpty(): Mask {
  const [empty, plain] = [crypto.randomUUID(), crypto.randomUUID()];
  return {
    rules: [`[attr]${HIDDEN} diff=${empty}`, `* diff=${plain}`],
    settings: [
      [`diff.${empty}.binary`, "true"],
      [`diff.${empty}.textconv`, "true"],
      // A driver with no setting at all would be the default one, and start a program for each file.
      [`diff.${plain}.cachetextconv`, "false"],
      ["diff.default.textconv", "cat"],
      ["diff.default.cachetextconv", "false"],
    ],
  };
}

/** `converts` says that git will run with `--textconv`. */
export async function hideFiles(outer: RunContext, converts: boolean): Promise<MaskedCheckout> {
  const [top = "", gitFolder = ""] = await queryGit(LOCATE, outer);
  // Each call has a folder of its own, as two stages of a pipe may both be git.
  const overlay = join(outer.scratch, `${crypto.randomUUID()}.git`);
  const mask = converts ? asEmpty() : AS_BINARY;
  const [ownRules, marks] = await Promise.all([
    readText(join(gitFolder, "info", "attributes")),
    markingRules(gitFolder, `${overlay}.ignore`, inFolder(top, outer)),
    linkAllButAttributes(gitFolder, overlay),
  ]);
  const rules = [ownRules ?? "", ...mask.rules, ...marks];
  await writeFile(join(overlay, "info", "attributes"), `${rules.join("\n")}\n`);

  const environment = { ...outer.environment, GIT_COMMON_DIR: overlay };
  const context = withSettings(mask.settings, { ...outer, environment });
  return { top, context, findHidden: (paths) => findHidden(paths, inFolder(top, context)) };
}

/** The last rule that matches a file decides. */
async function markingRules(
  gitFolder: string,
  listFile: string,
  atTop: RunContext,
): Promise<string[]> {
  const ignored = await ignorePatterns(gitFolder, atTop);
  await writeFile(listFile, ignored.join("\n"));
  const query = ["ls-files", "-z", "--cached", "--ignored", `--exclude-from=${listFile}`];
  const tracked = ignored.length > 0 ? await queryGit(query, atTop) : [];

  const secrets = SECRET_GLOBS.map(anyCase);
  return [
    ...secrets.map(hide),
    ...TEMPLATE_GLOBS.map(anyCase).map(show),
    ...ignored.filter((pattern) => !pattern.endsWith("/")).map(hide),
    ...[...secrets, ...ignored].map(contentsOf).map(hide),
    ...tracked
      .filter((path) => !isSecretPath(path))
      .map(exactly)
      .map(show),
  ];
}

function anyCase(glob: string): string {
  return glob.replace(/[a-z]/g, (low) => `[${low}${low.toUpperCase()}]`);
}

/** Unlike an ignore rule, an attribute does not pass from a folder to its files. */
function contentsOf(pattern: string): string {
  return `${isFloating(pattern) ? "**/" : ""}${pattern.replace(/\/$/, "")}/**`;
}

const quoted = (pattern: string) => `"${pattern.replace(/["\\]/g, "\\$&")}"`;
const hide = (pattern: string) => `${quoted(pattern)} ${HIDDEN}`;
const show = (pattern: string) => `${quoted(pattern)} !${HIDDEN}`;

async function findHidden(paths: string[], atTop: RunContext): Promise<string | undefined> {
  const inside = paths
    .map((path) => relative(atTop.scope.cwd, path))
    .filter((path) => !/^(\.\.(\/|$)|$)/.test(path));
  if (inside.length === 0) return undefined;
  // For each path, git answers with the path, the attribute and its value.
  const fields = await queryGit(["check-attr", "-z", "--stdin", HIDDEN], atTop, inside);
  return inside.find((_path, index) => fields[index * 3 + 2] === "set");
}

/**
 * Only `info/attributes` outranks a repository's `.gitattributes`. So git is given a stand-in for
 * its folder, in which everything but that file is a link to the real thing.
 */
async function linkAllButAttributes(gitFolder: string, overlay: string): Promise<void> {
  await linkEntries(gitFolder, overlay, "info");
  await linkEntries(join(gitFolder, "info"), join(overlay, "info"), "attributes");
}

async function linkEntries(from: string, to: string, except: string): Promise<void> {
  await mkdir(to);
  const names = existsSync(from) ? await readdir(from) : [];
  const linked = names.filter((name) => name !== except);
  await Promise.all(linked.map((name) => symlink(join(from, name), join(to, name))));
}
