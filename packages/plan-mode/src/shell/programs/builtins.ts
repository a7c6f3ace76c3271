import { once } from "node:events";
import { realpath } from "node:fs/promises";
import { findProgram } from "@pugi/toolkit/find-program";
import { flagParser } from "../policy/flags.ts";
import { checkContent, isFolder, located } from "../policy/paths.ts";
import type { ShellJob, Rule } from "../policy/rule.ts";
import { runs } from "../run/launch.ts";
import { Refusal } from "../syntax/refusal.ts";
import { CONTROL_RULES } from "./control.ts";
import { xargs } from "./xargs.ts";

/** Variables that change only how output looks. */
const HARMLESS_VARIABLE =
  /^((LANG|LANGUAGE|LC_[A-Z]+|NO_COLOR|COLUMNS|TERM)=[\w.@-]*|TZ=(\w[\w/+-]*)?|(GIT_)?PAGER=(cat)?|GIT_OPTIONAL_LOCKS=0)$/;

const parsePwd = flagParser("pwd", { flags: "-LP" });
const parseLookUp = flagParser("which", { flags: "-a" });

const exitsWith =
  (status: number): Rule =>
  () =>
  () =>
    Promise.resolve(status);

function prints(text: string): ShellJob {
  return async ({ stdout, signal }) => {
    if (!stdout.write(text)) {
      await once(stdout, "drain", { signal }).catch(() => signal.throwIfAborted());
    }
    return 0;
  };
}

const echo: Rule = (args) => {
  const hasFlags = /^-[neE]+$/.test(args[0] ?? "");
  return hasFlags ? runs(["echo"], args) : prints(`${args.join(" ")}\n`);
};

const pwd: Rule = (args, shell) => {
  parsePwd(args, shell);
  return prints(`${shell.scope.cwd}\n`);
};

const cd: Rule = ([folder, ...more], shell) => {
  if (folder === undefined || folder.startsWith("-") || more.length > 0) {
    throw new Refusal("cd", "needs exactly one folder", "Name a folder in the repository.");
  }
  checkContent(folder, shell);
  return async (context) => {
    if (!isFolder(folder, context)) {
      context.stderr.write(`cd: ${folder}: no such folder\n`);
      return 1;
    }
    context.scope.cwd = await realpath(located(folder, context));
    return 0;
  };
};

const which: Rule = (args, shell) => {
  const { operands } = parseLookUp(args, shell);
  const path = operands.find((name) => name.includes("/"));
  if (path) throw new Refusal(path, "is a path, not a program's name", "Use `test -x PATH`.");
  return ({ stdout, environment }) => {
    const found = operands.flatMap((name) => findProgram(name, environment) ?? []);
    stdout.write(found.map((program) => `${program}\n`).join(""));
    return Promise.resolve(found.length === operands.length ? 0 : 1);
  };
};

const command: Rule = (args, shell, judge) =>
  /^-[vV]$/.test(args[0] ?? "") ? which(args.slice(1), shell, judge) : judge(args, shell);

const env: Rule = (args, shell, judge) => {
  const start = args.findIndex((word) => !word.includes("="));
  if (start < 0) throw new Refusal("env", "would print the environment", "Read the config files.");
  const assignments = args.slice(0, start);
  const unsafe = assignments.find((assignment) => !HARMLESS_VARIABLE.test(assignment));
  if (unsafe !== undefined) {
    const instead = "Leave it out; only LANG, LC_ALL, TZ, NO_COLOR and the like may be set.";
    throw new Refusal(unsafe, "sets a variable that could change what runs", instead);
  }
  const job = judge(args.slice(start), shell);
  const added = Object.fromEntries(assignments.map((each) => each.split("=") as [string, string]));
  return (context) => job({ ...context, environment: { ...context.environment, ...added } });
};

/** The shell's own time limit stands in for the one given. */
const timeout: Rule = ([duration = "", ...argv], shell, judge) => {
  if (/^[\d.]+[smh]?$/.test(duration)) return judge(argv, shell);
  throw new Refusal(duration, "is not a duration", "Leave timeout out: every command has a limit.");
};

export const BUILTIN_RULES = {
  ...CONTROL_RULES,
  echo,
  pwd,
  cd,
  which,
  type: which,
  command,
  env,
  timeout,
  xargs,
  true: exitsWith(0),
  ":": exitsWith(0),
  false: exitsWith(1),
};
