// Even a reading git command rewrites the index, starts the programs that its settings name, and
// prints committed secrets. This is what stops each of those.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { SECRET_GLOBS, TEMPLATE_GLOBS } from "@pugi/host/reading/secrets";
import { Refusal } from "../refusal.ts";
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

const anyCase = (glob: string) => glob.replace(/[a-z]/g, (low) => `[${low}${low.toUpperCase()}]`);

/** Git takes a file marked `-diff` for binary, and prints only that it differs. */
const ATTRIBUTES = [
  ...SECRET_GLOBS.map(anyCase).map((glob) => `${glob} -diff secret\n**/${glob}/** -diff secret\n`),
  ...TEMPLATE_GLOBS.map(anyCase).map((glob) => `${glob} !diff !secret\n`),
].join("");

/** The context in which git changes nothing and starts nothing. */
export async function tamed(context: Context): Promise<Context> {
  // Each call has a file of its own, as two stages of a pipe may both be git.
  const attributes = join(context.scratch, `${crypto.randomUUID()}.attributes`);
  await writeFile(attributes, ATTRIBUTES);

  const names = await ask(["config", "-z", "--name-only", "--get-regexp", "^filter\\."], context);
  const filters = names.split("\0").filter((key) => /\.(clean|smudge|process|required)$/.test(key));
  const settings = [
    ...SETTINGS,
    ["core.attributesFile", attributes],
    ...filters.map((key) => [key, ""]),
  ];
  const environment: Context["environment"] = { ...context.environment, ...VARIABLES };
  environment.GIT_CONFIG_COUNT = String(settings.length);
  for (const [index, [key = "", value = ""]] of settings.entries()) {
    environment[`GIT_CONFIG_KEY_${index}`] = key;
    environment[`GIT_CONFIG_VALUE_${index}`] = value;
  }
  return { ...context, environment };
}

/** Refuses the two ways around the attributes: an object named by id, and a `.gitattributes` rule. */
export async function checkObjects(
  command: string,
  targets: string[],
  context: Context,
): Promise<void> {
  const names = targets.map((target) => target.split(/[:\n]/)[0] ?? "").filter(Boolean);
  const ends = names.flatMap((name) => name.split(/\.{2,3}/));
  const stdin = Readable.from(ends.map((name) => `${name}\n`));
  const [types, exposed] = await Promise.all([
    ends.length > 0 ? ask(["cat-file", "--batch-check=%(objecttype)"], context, stdin) : "",
    ask(["ls-files", "--", ":(top,attr:secret)", ":(top,exclude,attr:-diff)"], context),
  ]);

  const index = types.split("\n").findIndex((type) => type === "blob" || type === "tree");
  if (index >= 0) {
    const problem = "names contents without a path, so they could be a secret file's";
    throw new Refusal(ends[index] ?? "", problem, "Use `git show COMMIT:PATH`.");
  }
  const [secret] = exposed.split("\n");
  const showsOneFile =
    command === "show" && targets.length === 1 && /^[\w~^/-]+:./.test(targets[0] ?? "");
  if (secret && !showsOneFile) {
    const problem = "may hold secrets, and a .gitattributes rule would make git print it";
    throw new Refusal(secret, problem, "Use `git show COMMIT:PATH`, `git rev-list` or `grep -r`.");
  }
}

async function ask(args: string[], context: Context, stdin?: Readable): Promise<string> {
  return (await capture(runs(["git"], args), { ...context, stdin, stderr: nowhere() })).text;
}
