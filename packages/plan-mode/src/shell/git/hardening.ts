// Even a reading git command rewrites the index and starts the programs that its settings name.

import { Readable } from "node:stream";
import { UserError } from "@pugi/toolkit/errors";
import type { RunContext } from "../policy/rule.ts";
import { runs } from "../run/launch.ts";
import { capture } from "../run/streams.ts";

export type GitSetting = [key: string, value: string];

const SETTINGS: GitSetting[] = [
  ["color.ui", "false"],
  ["core.fsmonitor", "false"],
  ["core.hooksPath", "/dev/null"],
  ["core.quotePath", "false"],
  ["diff.autoRefreshIndex", "false"],
  ["diff.ignoreSubmodules", "dirty"],
  ["diff.submodule", "short"],
  ["gpg.program", "false"],
  ["gpg.ssh.program", "false"],
  ["gpg.x509.program", "false"],
  ["grep.fallbackToNoIndex", "false"],
  ["log.diffMerges", "separate"],
  ["log.showSignature", "false"],
  ["safe.bareRepository", "explicit"],
  ["status.submoduleSummary", "false"],
  ["submodule.recurse", "false"],
];

const VARIABLES = { GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };

const FILTER_KEYS = String.raw`^filter\..*\.(clean|smudge|process|required)$`;
const NO_SUCH_SETTING = 1;

/** The context in which git changes nothing and starts nothing. */
export async function hardenGit(context: RunContext): Promise<RunContext> {
  const filters = await queryGit(
    ["config", "-z", "--name-only", "--get-regexp", FILTER_KEYS],
    context,
  );
  const environment = { ...context.environment, ...VARIABLES };
  const emptied = filters.map((key): GitSetting => [key, ""]);
  return withSettings([...SETTINGS, ...emptied], { ...context, environment });
}

export function withSettings(settings: GitSetting[], context: RunContext): RunContext {
  const environment = { ...context.environment };
  let count = Number(environment.GIT_CONFIG_COUNT ?? 0);
  for (const [key, value] of settings) {
    environment[`GIT_CONFIG_KEY_${count}`] = key;
    environment[`GIT_CONFIG_VALUE_${count}`] = value;
    environment.GIT_CONFIG_COUNT = String(++count);
  }
  return { ...context, environment };
}

/**
 * Runs a query of our own, and resolves to the items that it lists: lines, or fields with `-z`. No
 * planner chooses its arguments, so it is spared the sandbox, which takes longer than the query.
 */
export async function queryGit(
  args: string[],
  outer: RunContext,
  input: string[] = [],
): Promise<string[]> {
  const ending = args.includes("-z") ? "\0" : "\n";
  const stdin = Readable.from(input.map((item) => item + ending));
  const { text, status } = await capture(runs(["git"], args), {
    ...outer,
    stdin,
    sandbox: undefined,
    isOwnQuery: true,
  });
  const isAnswer = status === 0 || (args[0] === "config" && status === NO_SUCH_SETTING);
  if (isAnswer) return text.split(ending).slice(0, -1);
  throw new UserError(`git ${args[0]} failed in ${outer.scope.cwd}.`, "Check the folder.");
}
