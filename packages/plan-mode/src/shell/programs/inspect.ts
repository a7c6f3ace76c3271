import { flagParser } from "../policy/flags.ts";
import { checkContent, checkName, isFolder, walk } from "../policy/paths.ts";
import type { ShellJob, Shell, Rule } from "../policy/rule.ts";
import { launch, runs } from "../run/launch.ts";
import { Refusal } from "../syntax/refusal.ts";
import { isKnown } from "../syntax/unknown.ts";

const parseDiff = flagParser("diff", {
  flags: `-uqrNwbBiyscpatd -UCWxI= --brief --recursive --new-file --side-by-side --unified=?
    --context=? --color=? --ignore-all-space --ignore-space-change --ignore-blank-lines
    --ignore-case --suppress-common-lines --strip-trailing-cr --exclude= --label= --width=
    --ignore-trailing-space`,
});
const parseDate = flagParser("date", {
  flags: "-uR -I=? -d= --date= --utc --iso-8601=?",
  unsafe: "-s --set",
});
const parseStrings = flagParser("strings", { flags: "-a -nt=" });
const parseTar = flagParser("tar", {
  flags: "-tvzjJ -f=< --list --verbose --gzip --file=<",
  unsafe: "-xcruAI --extract",
});
const parseUnzip = flagParser("unzip", { flags: "-lvq", unsafe: "-do" });

const FILE_TEST = /^-[bcdefgGhkLNOprsSuwx]$/;
const FILE_COMPARISON = /^-(nt|ot|ef)$/;

const diff: Rule = (args, shell) => {
  const { operands, ordered } = parseDiff(args, shell);
  for (const operand of operands) checkContent(operand, shell);
  return async (context) => {
    for (const folder of operands.filter((operand) => isFolder(operand, context))) {
      await walk(folder, context, ({ path, isLink }) => {
        checkContent(path, context);
        if (!isLink || !isFolder(path, context)) return true;
        throw new Refusal(path, "links to a folder, which diff would enter", "Compare files.");
      });
    }
    return launch(["diff", ...ordered], context);
  };
};

const date: Rule = (args, shell) => {
  const { operands, ordered } = parseDate(args, shell);
  const time = operands.find((operand) => !operand.startsWith("+"));
  if (time !== undefined) throw new Refusal(time, "would set the clock", "Use `date +FORMAT`.");
  return runs(["date"], ordered);
};

const strings: Rule = (args, shell) => {
  const { operands, ordered } = parseStrings(args, shell);
  const optionFile = args.find((arg) => arg.startsWith("@"));
  if (optionFile) throw new Refusal(optionFile, "names a file of flags", `Write ./${optionFile}.`);
  for (const operand of operands) checkContent(operand, shell);
  return runs(["strings"], ordered);
};

const tar: Rule = ([first = "", ...rest], shell) => {
  const parsed = parseTar([first.replace(/^(?=[a-z])/i, "-"), ...rest], shell);
  const instead = "List a local archive with `tar -tf FILE`.";
  if (!parsed.has("-t", "--list")) throw new Refusal("tar", "may only list", instead);
  const remote = [...parsed.values("-f", "--file"), ...parsed.operands].find((name) =>
    /^@|:/.test(name),
  );
  if (remote) throw new Refusal(remote, "could name another machine or archive", instead);
  return runs(["tar"], parsed.ordered);
};

const unzip: Rule = (args, shell) => {
  const parsed = parseUnzip(args, shell);
  // To unzip, a dash after the flags cancels them, so `-l --` would extract.
  if (!parsed.has("-l", "-v") || args.includes("--") || parsed.operands.length !== 1) {
    throw new Refusal("unzip", "may only list", "Use `unzip -l FILE`.");
  }
  for (const operand of parsed.operands) checkContent(operand, shell);
  return runs(["unzip"], parsed.ordered);
};

function test(args: string[], shell: Shell): ShellJob {
  for (const [index, word] of args.entries()) {
    const around = [args[index - 1] ?? "", args[index + 1] ?? ""];
    const isPath = FILE_TEST.test(around[0] ?? "") || around.some((op) => FILE_COMPARISON.test(op));
    if (isPath) checkName(word, shell);
  }
  return runs(["test"], args);
}

const bracket: Rule = (args, shell) => {
  if (args.at(-1) !== "]") throw new Refusal("[", "is not closed", "End the test with ].");
  return test(args.slice(0, -1), shell);
};

const printf: Rule = (args) => {
  const [format = ""] = args;
  if (format === "-v" || !isKnown(format.slice(0, 1))) {
    throw new Refusal(format, "could make printf set a variable", "Use `printf '%s\\n' VALUE`.");
  }
  return runs(["printf"], args);
};

export const INSPECT_RULES = { diff, date, strings, tar, unzip, test, "[": bracket, printf };
