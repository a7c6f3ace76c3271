import { git } from "../git/git.ts";
import type { ShellJob, Shell, Rule } from "../policy/rule.ts";
import { runs } from "../run/launch.ts";
import { Refusal } from "../syntax/refusal.ts";
import { BUILTIN_RULES } from "./builtins.ts";
import { FILTER_RULES } from "./filters.ts";
import { FIND_RULES } from "./find.ts";
import { INSPECT_RULES } from "./inspect.ts";
import { SEARCH_RULES } from "./search.ts";
import { SIMPLE_PROGRAMS, simpleRule } from "./simple.ts";
import { TOOLCHAIN_RULES, versionQuery } from "./toolchains.ts";

const RULES = new Map<string, Rule>([
  ...Object.entries(SIMPLE_PROGRAMS).map(([name, each]) => [name, simpleRule(name, each)] as const),
  ...Object.entries({
    ...BUILTIN_RULES,
    ...INSPECT_RULES,
    ...SEARCH_RULES,
    ...FIND_RULES,
    ...FILTER_RULES,
    ...TOOLCHAIN_RULES,
    git,
  }),
]);

const MAX_WRAPPERS = 16;
const WRAPPER = /^((\/usr)?\/bin\/)?(env|command|timeout|xargs|find)$/;

const INSTEAD =
  "Read with cat, head, grep, rg, find, ls, sed -n, awk, jq or git log. Put changes in the plan.";

/** Decides on one command. The table comes first, so a grant never makes a known reader less safe. */
export function judge(argv: string[], shell: Shell): ShellJob {
  try {
    return judgeByTable(argv, shell);
  } catch (error) {
    if (error instanceof Refusal && shell.grants.some((grant) => grant.matches(argv))) {
      return runs(argv);
    }
    throw error;
  }
}

function judgeByTable([word = "", ...args]: string[], shell: Shell): ShellJob {
  const name = word.replace(/^(\/usr)?\/bin\//, "");
  if (/^(ba|z)?sh$/.test(name) && /^-\w*c$/.test(args[0] ?? "")) {
    const instead =
      "Write the commands themselves, with a for or `while read` loop for many files.";
    throw new Refusal(`${word} ${args[0]}`, "starts a shell that checks nothing", instead);
  }
  const rule = RULES.get(name);
  if (!rule) throw new Refusal(word, "is not a program that is known only to read", INSTEAD);
  if (WRAPPER.test(name) && args.filter((arg) => WRAPPER.test(arg)).length > MAX_WRAPPERS) {
    throw new Refusal(word, "wraps too many other commands", "Run the inner command by itself.");
  }
  const asksVersion = args.length === 1 && args[0] === "--version" && !(name in BUILTIN_RULES);
  return asksVersion ? versionQuery([name, ...args]) : rule(args, shell, judge);
}
