import { checkNotFlag, flagParser, type FlagSpec } from "../policy/flags.ts";
import { checkName } from "../policy/paths.ts";
import { inSubshell, type ShellJob, type Judge, type Shell, type Rule } from "../policy/rule.ts";
import { runs } from "../run/launch.ts";
import { capture } from "../run/streams.ts";
import { Refusal } from "../syntax/refusal.ts";
import { unknown } from "../syntax/unknown.ts";
import { fill, runEach, type Template } from "./xargs.ts";

const wordsOf = (text: string) => new Set(text.split(/\s+/));

const SWITCHES = wordsOf(`( ) ! , -not -a -and -o -or -print -print0 -prune -quit -ls -empty -true
  -false -depth -xdev -mount -readable -writable -executable -daystart`);
const TAKE_TEXT = wordsOf(`-name -iname -path -ipath -wholename -iwholename -regex -iregex -lname
  -regextype -type -xtype -maxdepth -mindepth -size -perm -mtime -mmin -ctime -cmin -atime -amin
  -newermt -newerct -newerat -user -group -links -printf`);
const TAKE_PATH = wordsOf("-newer -samefile");
const PRINTS = wordsOf("-print -print0 -printf -ls");

const INSTEAD = "Select with -name, -path or -type, and end with -print or `-exec READER {} +`.";

const FD_SPEC: FlagSpec = {
  flags: `-HIusigFap01 -etdES= --hidden --no-ignore --unrestricted --case-sensitive --ignore-case
    --glob --fixed-strings --absolute-path --full-path --print0 --extension= --type= --max-depth=
    --min-depth= --exclude= --size= --changed-within= --changed-before= --max-results= --color=
    --no-ignore-vcs`,
  unsafe: "-xXlL --exec --exec-batch --list-details --follow --base-directory --search-path",
};

const find: Rule = (args, shell, judge) => {
  const expressionStart = args.findIndex((word) => /^[-(!]/.test(word));
  const starts = expressionStart < 0 ? args : args.slice(0, expressionStart);
  for (const start of starts) {
    checkNotFlag(start, "find");
    checkName(start, shell);
  }

  let prints = false;
  for (let index = starts.length; index < args.length; index++) {
    const word = args[index] ?? "";
    if (word === "-exec" && !prints) {
      const sample = `${starts[0] ?? "."}/${unknown("{}")}`;
      return execute(args.slice(0, index), args.slice(index + 1), sample, shell, judge);
    }
    prints ||= PRINTS.has(word);
    if (TAKE_PATH.has(word)) checkName(args[++index] ?? "", shell);
    else if (TAKE_TEXT.has(word)) index++;
    else if (!SWITCHES.has(word)) throw new Refusal(word, "is not allowed here in find", INSTEAD);
  }
  return runs(["find"], args);
};

/** One `-exec` at the end, or just before a last `-print`, can be run on the list that find prints. */
function execute(
  search: string[],
  rest: string[],
  sample: string,
  shell: Shell,
  judge: Judge,
): ShellJob {
  const end = rest.findIndex((word, at) => word === ";" || (word === "+" && rest[at - 1] === "{}"));
  if (end < 1) throw new Refusal("-exec", "needs a command that ends in \\; or {} +", INSTEAD);
  const template: Template =
    rest[end] === ";"
      ? { command: rest.slice(0, end), placeholder: "{}" }
      : { command: rest.slice(0, end - 1) };
  judge(fill(template, [sample, sample]), inSubshell(shell));

  const after = rest.slice(end + 1);
  const printsPassed = after.join(" ") === "-print" && rest[end] === ";";
  if (after[0] !== undefined && !printsPassed) {
    throw new Refusal(after[0], "comes after -exec, which has to be last", INSTEAD);
  }

  return async (context) => {
    const { text, status } = await capture(runs(["find"], search, ["-print0"]), context);
    const paths = text.split("\0").slice(0, -1);
    if (!printsPassed) {
      const allPassed = await runEach(template, paths, context, judge);
      return allPassed || template.placeholder ? status : 1;
    }
    for (const path of paths) {
      if (await runEach(template, [path], context, judge)) context.stdout.write(`${path}\n`);
    }
    return status;
  };
}

function fd(name: string): Rule {
  const parse = flagParser(name, FD_SPEC);
  return (args, shell) => {
    const { operands, ordered } = parse(args, shell);
    for (const folder of operands.slice(1)) checkName(folder, shell);
    return runs([name], ordered);
  };
}

export const FIND_RULES = { find, fd: fd("fd"), fdfind: fd("fdfind") };
