// Git's settings can hold passwords and tokens, so what is printed of them is filtered.

import { flagParser } from "../policy/flags.ts";
import type { ShellJob, Shell } from "../policy/rule.ts";
import { runs } from "../run/launch.ts";
import { capture } from "../run/streams.ts";
import { Refusal } from "../syntax/refusal.ts";

const PUBLIC_SECTION = /^(branch|commit|core|diff|init|merge|pull|push|remote|submodule|user)\./i;
const PRIVATE_NAME = /(pass|token|secret|key|proxy|command)[^.]*$/i;

const URL_USER = /(?<=:\/\/)[^/\s]+(?=@)/g;
const URL_QUERY = /(:\/\/[^?\s]+\?)\S+/g;

const parseConfig = flagParser("git config", {
  flags: "-l --list --get --get-all --get-regexp --local --name-only --bool --int",
  unsafe: "-ef --add --edit --unset --unset-all --replace-all --file --rename-section",
});

export function gitConfig(args: string[], shell: Shell): ShellJob {
  const asFlags = /^(get|list)$/.test(args[0] ?? "") ? args.with(0, `--${args[0]}`) : args;
  const { operands, ordered, has } = parseConfig(asFlags, shell);
  const [key, value] = operands;
  const instead = "Read one value with `git config --get user.name`, or use --list.";
  if (value !== undefined) throw new Refusal(value, "would be stored as a setting", instead);

  const lists = has("-l", "--list", "--get-regexp");
  if (!lists && !isPublic(key ?? "")) {
    throw new Refusal(key ?? "git config", "is not a setting that may be read", instead);
  }
  const job = runs(["git", "config"], ordered);
  return withoutCredentials(job, (line) => !lists || isPublic(line.split(/[=\s]/)[0] ?? ""));
}

function isPublic(key: string): boolean {
  return PUBLIC_SECTION.test(key) && !PRIVATE_NAME.test(key);
}

export function withoutCredentials(
  job: ShellJob,
  keep: (line: string) => boolean = () => true,
): ShellJob {
  return async (context) => {
    const { text, status } = await capture(job, context);
    const lines = text.split(/(?<=\n)/).filter(keep);
    context.stdout.write(lines.join("").replace(URL_USER, "***").replace(URL_QUERY, "$1***"));
    return status;
  };
}
