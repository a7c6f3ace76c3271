// Programs that take a small program of their own, which has to be read as well.

import { flagParser, type FlagSpec } from "../policy/flags.ts";
import { checkContent } from "../policy/paths.ts";
import type { Rule } from "../policy/rule.ts";
import { runs } from "../run/launch.ts";
import { Refusal } from "../syntax/refusal.ts";
import { fillUnknown, isKnown } from "../syntax/unknown.ts";
import { checkAwkProgram } from "./awk.ts";
import { checkSedScript } from "./sed.ts";

export const FILTER_SPECS = {
  sed: {
    flags: "-nErszu -e= --quiet --silent --regexp-extended --null-data --separate --expression=",
    unsafe: "-iIf --in-place --file",
  },
  awk: { flags: "-Fv=", unsafe: "-fiEleopdDW --file --include --load", stopsAtOperand: true },
  jq: {
    flags: `-rcesSnRjaCM --raw-output --compact-output --exit-status --slurp --sort-keys --tab
      --null-input --raw-input --join-output --stream --indent= --arg== --argjson== --slurpfile==<
      --rawfile==< --color-output --monochrome-output --ascii-output`,
  },
} satisfies Record<string, FlagSpec>;

const parseSed = flagParser("sed", FILTER_SPECS.sed);
const parseJq = flagParser("jq", FILTER_SPECS.jq);

const sed: Rule = (args, shell) => {
  const { operands, ordered, values } = parseSed(args, shell);
  const given = values("-e", "--expression");
  for (const script of given.length > 0 ? given : operands.slice(0, 1)) {
    checkSedScript(known(script, "sed"));
  }
  for (const file of operands.slice(given.length > 0 ? 0 : 1)) checkContent(file, shell);
  return runs(["sed"], ordered);
};

function awk(name: string): Rule {
  const parse = flagParser(name, FILTER_SPECS.awk);
  return (args, shell) => {
    const { operands, ordered } = parse(args, shell);
    const [program = "", ...files] = operands;
    checkAwkProgram(known(program, name));
    for (const file of files) {
      if (file.startsWith("-") && file !== "-") {
        throw new Refusal(file, "comes after the awk program", "Put flags before the program.");
      }
      if (!/^[A-Za-z_]\w*=/.test(file)) checkContent(file, shell);
    }
    return runs([name], ordered);
  };
}

const jq: Rule = (args, shell) => {
  const { operands, ordered } = parseJq(args, shell);
  const [filter = "", ...files] = operands;
  const loader = /(?<![.\w"$])(import|include)(?=\s*["#@])|modulemeta/.exec(
    fillUnknown(filter, "_"),
  );
  if (loader) throw new Refusal(loader[0], "makes jq open other files", "Use --slurpfile.");
  for (const file of files) checkContent(file, shell);
  return runs(["jq"], ordered);
};

function known(script: string, program: string): string {
  if (isKnown(script)) return script;
  const instead = "Write the values into the script.";
  throw new Refusal(script, `is a ${program} script that is not known until it runs`, instead);
}

export const FILTER_RULES = { sed, jq, awk: awk("awk"), gawk: awk("gawk"), mawk: awk("mawk") };
