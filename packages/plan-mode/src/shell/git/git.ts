import { flagParser, type ParsedArgs } from "../policy/flags.ts";
import { checkContent, checkName, located } from "../policy/paths.ts";
import { inSubshell, type ShellJob, type Shell, type Rule } from "../policy/rule.ts";
import { launch } from "../run/launch.ts";
import { Refusal } from "../syntax/refusal.ts";
import { fillUnknown } from "../syntax/unknown.ts";
import { GIT_COMMANDS } from "./commands.ts";
import { gitConfig, withoutCredentials } from "./config.ts";
import { guardContents, needsConverters } from "./contents.ts";
import { hardenGit } from "./hardening.ts";

const HARMLESS_SETTING = /^(color\.\w+=\w+|core\.quotepath=\w+|core\.pager=(cat)?)$/i;

/** A branch can track a URL, and the reflog keeps the one that `git pull` was given. */
const PRINTS_URLS = new Set(["remote", "branch", "for-each-ref", "reflog"]);

const parseGlobal = flagParser("git", {
  flags: "-Cc= -P --no-pager --no-optional-locks",
  unsafe: "-p --paginate --git-dir --work-tree --exec-path --config-env",
  stopsAtOperand: true,
});

const COMMANDS = new Map(
  Object.entries(GIT_COMMANDS).map(([name, command]) => {
    return [name, { ...command, name, parse: flagParser(`git ${name}`, command) }];
  }),
);

export const git: Rule = (args, outer) => {
  const { operands, values } = parseGlobal(args, outer);
  const setting = values("-c").find((each) => !HARMLESS_SETTING.test(each));
  if (setting !== undefined) {
    throw new Refusal(setting, "is a setting that could name a program", "Leave -c out.");
  }
  const shell = inSubshell(outer);
  for (const folder of values("-C")) {
    checkContent(folder, shell);
    shell.scope.cwd = located(fillUnknown(folder, "_"), shell);
  }
  const job = subcommand(operands, shell);
  return (context) => job({ ...context, scope: shell.scope });
};

function subcommand(argv: string[], shell: Shell): ShellJob {
  const [first = "git", second] = argv;
  if (first === "config") return gitConfig(argv.slice(1), shell);
  const command = COMMANDS.get(`${first} ${second}`) ?? COMMANDS.get(first);
  if (!command || first.includes(" ")) {
    throw new Refusal(`git ${first}`, "is not a git command that only reads", alternatives(first));
  }

  const name = command.name.split(" ");
  const args = argv.slice(name.length);
  const parsed = command.parse(args, shell);
  if (command.onlySelects?.(parsed) === false) {
    const problem = `could make git ${first} change the repository`;
    throw new Refusal(parsed.operands[0] ?? first, problem, alternatives(first));
  }

  // The first operand of git grep is its pattern.
  const targets = parsed.operands.slice(first === "grep" && !parsed.has("-e") ? 1 : 0);
  checkDashes(parsed, targets, args);
  for (const target of targets) checkName(target, shell);
  if (first === "diff") checkNotTwoFiles(targets);
  checkSubmodules(parsed);

  const words = [...(command.forced ?? []), ...args];
  const final = needsConverters(first, parsed) ? withConverters(words) : words;
  const run = start([...name, ...final], targets);
  const guarded = command.showsContents?.(parsed)
    ? guardContents(first, targets, parsed, run)
    : run;
  const job: ShellJob = async (context) => guarded(await hardenGit(context));
  const printsUrls = PRINTS_URLS.has(first) || parsed.has("-g", "--walk-reflogs");
  return printsUrls ? withoutCredentials(job) : job;
}

function withConverters(words: string[]): string[] {
  return ["--textconv", ...words.filter((word) => word !== "--no-textconv")];
}

function start(args: string[], targets: string[]): ShellJob {
  return (context) => {
    // With no terminal and no revision, shortlog reads its input and so prints nothing.
    const needsHead = args[0] === "shortlog" && targets.length === 0 && !context.stdin;
    return launch(["git", ...args, ...(needsHead ? ["HEAD"] : [])], context);
  };
}

/**
 * Git reads its arguments in several passes. One that drops `--`, or parts a flag from its value,
 * leaves the next to take whatever starts with a dash for a flag.
 */
function checkDashes({ flags }: ParsedArgs, targets: string[], args: string[]): void {
  const values = flags.flatMap(({ name, values }) => (name === "-e" ? [] : values));
  const word = [...values, ...targets].find((each) => each.startsWith("-") && args.includes(each));
  if (word === undefined) return;
  throw new Refusal(word, "could be read as a flag", "Attach it to its flag, or start it with ./.");
}

/** Given two paths, one of them outside its work tree, git diff compares any files on the disk. */
function checkNotTwoFiles(targets: string[]): void {
  const outward = targets.find((target) => /^\/|(^|\/)\.\.(\/|$)/.test(target));
  if (outward === undefined || targets.length < 2) return;
  const instead = "Write a path from the root as :/PATH, or compare two files with `diff`.";
  throw new Refusal(outward, "could make git diff read files that git does not track", instead);
}

function checkSubmodules({ values }: ParsedArgs): void {
  const mode = values("--ignore-submodules").find((each) => each !== "all" && each !== "dirty");
  if (mode === undefined) return;
  const problem = "would run the filters that a submodule's settings name";
  throw new Refusal(`--ignore-submodules=${mode}`, problem, "Use `git -C SUBMODULE status`.");
}

function alternatives(name: string): string {
  if (name === "branch" || name === "tag") return `Use \`git ${name} --list PATTERN\`.`;
  const forms = [...COMMANDS.keys()].filter((each) => each.startsWith(`${name} `));
  const choices = forms.length > 0 ? forms : ["status", "log", "show", "diff", "blame", "grep"];
  return `Use ${choices.map((each) => `\`git ${each}\``).join(", ")}.`;
}
