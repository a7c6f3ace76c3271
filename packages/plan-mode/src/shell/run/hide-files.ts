// Commits and stashes can hold secret files, and files that are ignored today. Git takes a file
// marked `-diff` for binary, and prints only that it differs.
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, symlink, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { UserError } from "@pugi/host/errors";
import { SECRET_GLOBS, TEMPLATE_GLOBS } from "@pugi/host/reading/secrets";
import type { Context } from "../rule.ts";
import { askGit } from "./tame-git.ts";

/** The repository that git works in, which may be a submodule. */
export interface Checkout {
  top: string;
  gitFolder: string;
  /** Relative to `top`, with no slash at the end. */
  ignored: string[];
}

const anyCase = (glob: string) => glob.replace(/[a-z]/g, (low) => `[${low}${low.toUpperCase()}]`);

const SECRET_RULES = [
  ...SECRET_GLOBS.map(anyCase).flatMap((glob) => [`${glob} -diff`, `**/${glob}/** -diff`]),
  ...TEMPLATE_GLOBS.map(anyCase).map((glob) => `${glob} !diff`),
];

export async function findCheckout(context: Context): Promise<Checkout> {
  const query = ["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir"];
  const [top, gitFolder] = (await askGit(query, context)).split("\n");
  if (!top || !gitFolder) {
    throw new UserError(`git found no repository in ${context.scope.cwd}.`, "Check the folder.");
  }
  const { root, ignored } = context.boundary;
  return { top, gitFolder, ignored: ignored.map((path) => relative(top, join(root, path))) };
}

/**
 * Only `info/attributes` outranks a repository's `.gitattributes`. So git is given a stand-in for
 * its folder, in which everything but that file is a link to the real thing.
 */
export async function withFilesHidden(checkout: Checkout, context: Context): Promise<Context> {
  const { gitFolder, ignored } = checkout;
  // Each call has a folder of its own, as two stages of a pipe may both be git.
  const standIn = join(context.scratch, `${crypto.randomUUID()}.git`);
  await linkEntries(gitFolder, standIn, "info");
  await linkEntries(join(gitFolder, "info"), join(standIn, "info"), "attributes");

  const ownFile = join(gitFolder, "info", "attributes");
  const ownRules = existsSync(ownFile) ? await readFile(ownFile, "utf8") : "";
  const rules = [ownRules, ...SECRET_RULES, ...ignored.flatMap(ignoredRules)];
  await writeFile(join(standIn, "info", "attributes"), `${rules.join("\n")}\n`);
  return { ...context, environment: { ...context.environment, GIT_COMMON_DIR: standIn } };
}

function ignoredRules(path: string): string[] {
  const pattern = path.replace(/[\\*?[]/g, "\\$&").replace(/[ \t\r\n]/g, "?");
  return [`/${pattern} -diff`, `/${pattern}/** -diff`];
}

async function linkEntries(from: string, to: string, except: string): Promise<void> {
  await mkdir(to);
  const names = existsSync(from) ? await readdir(from) : [];
  const linked = names.filter((name) => name !== except);
  await Promise.all(linked.map((name) => symlink(join(from, name), join(to, name))));
}
