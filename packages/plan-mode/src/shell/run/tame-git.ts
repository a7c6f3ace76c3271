// Even a reading git command rewrites the index and starts the programs that its settings name.
import type { Readable } from "node:stream";
import { type Context, runs } from "../rule.ts";
import { capture, nowhere } from "./streams.ts";

const SETTINGS: [key: string, value: string][] = [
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

/** The context in which git changes nothing and starts nothing. */
export async function tamed(context: Context): Promise<Context> {
  const names = await askGit(
    ["config", "-z", "--name-only", "--get-regexp", "^filter\\."],
    context,
  );
  const filters = names.split("\0").filter((key) => /\.(clean|smudge|process|required)$/.test(key));
  const settings = [...SETTINGS, ...filters.map((key) => [key, ""])];
  const environment: Context["environment"] = { ...context.environment, ...VARIABLES };
  environment.GIT_CONFIG_COUNT = String(settings.length);
  for (const [index, [key = "", value = ""]] of settings.entries()) {
    environment[`GIT_CONFIG_KEY_${index}`] = key;
    environment[`GIT_CONFIG_VALUE_${index}`] = value;
  }
  return { ...context, environment };
}

export async function askGit(args: string[], context: Context, stdin?: Readable): Promise<string> {
  return (await capture(runs(["git"], args), { ...context, stdin, stderr: nowhere() })).text;
}
