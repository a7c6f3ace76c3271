import { flagParser, type FlagSpec } from "../policy/flags.ts";
import { checkContent, checkName } from "../policy/paths.ts";
import type { Rule } from "../policy/rule.ts";
import { runs } from "../run/launch.ts";
import { Refusal } from "../syntax/refusal.ts";

/** A program whose flags and operands say all that it does. */
export interface SimpleProgram extends FlagSpec {
  /** Whether it prints its operands' contents, prints their names and sizes, or opens nothing. */
  operands: "content" | "names" | "text";
  /** It takes one input, and would write to a second operand. */
  secondIsOutput?: boolean;
}

const CHECKSUM: SimpleProgram = { operands: "content", flags: "-bt --binary --text --tag" };

/** To BSD's ls these take no value, so the next word would be a path that nothing had checked. */
const GNU_LS_FLAGS = process.platform === "linux" ? "-Iw=" : "";

export const SIMPLE_PROGRAMS: Record<string, SimpleProgram> = {
  ls: {
    operands: "names",
    flags: `-laAhRtSrd1FbBcCfgGikmnNopqQsuUvxX ${GNU_LS_FLAGS} --all --almost-all --directory --recursive
      --human-readable --reverse --size --inode --full-time --group-directories-first --color=?
      --classify=? --sort= --time= --time-style= --ignore= --hide= --format= --block-size=`,
  },
  tree: {
    operands: "names",
    flags: `-adfiFshpugDrtvUnCJXQNqx -LIP= --dirsfirst --noreport --gitignore --prune --du
      --matchdirs --ignore-case --charset= --filelimit= --sort=`,
    unsafe: "-oRl --fromfile",
  },
  stat: { operands: "names", flags: "-Lt -c= --format= --printf= --dereference --terse" },
  du: {
    operands: "names",
    flags: `-shackmbSx0 -dBt= --summarize --human-readable --all --total --bytes --apparent-size
      --inodes --si --max-depth= --exclude= --threshold= --block-size=`,
  },
  df: { operands: "names", flags: "-hHikPT --human-readable" },
  realpath: { operands: "names", flags: "-emqsz --relative-to=" },
  readlink: { operands: "names", flags: "-femnqsvz --canonicalize" },
  basename: { operands: "text", flags: "-az -s= --multiple --suffix=" },
  dirname: { operands: "text", flags: "-z" },
  file: {
    operands: "content",
    flags: "-biLhkN0 --brief --mime --mime-type --mime-encoding --dereference",
    unsafe: "-CzZfmp --compile",
  },
  cat: {
    operands: "content",
    flags: "-nbsAeEtTuv --number --number-nonblank --squeeze-blank --show-all --show-ends",
  },
  head: { operands: "content", flags: "-nc= -# -qvz --lines= --bytes= --quiet --verbose" },
  tail: { operands: "content", flags: "-nc= -# -qvz --lines= --bytes= --quiet --verbose" },
  wc: { operands: "content", flags: "-lwcmL --lines --words --bytes --chars --max-line-length" },
  nl: { operands: "content", flags: "-bnwsvidfhl= -p --body-numbering= --number-width=" },
  tac: { operands: "content", flags: "-br -s= --separator=" },
  rev: { operands: "content", flags: "" },
  sort: {
    operands: "content",
    flags: `-nruhfVbdgiMRscCmz -kt= --numeric-sort --reverse --unique --human-numeric-sort --stable
      --ignore-case --version-sort --zero-terminated --check=? --key= --field-separator=
      --general-numeric-sort --ignore-leading-blanks`,
    unsafe: "-oT --output --temporary-directory --compress-program --files0-from",
  },
  uniq: {
    operands: "content",
    flags: "-cduiDz -fsw= --count --repeated --unique --ignore-case",
    unsafe: "",
    secondIsOutput: true,
  },
  cut: {
    operands: "content",
    flags: `-dfcb= -snz --delimiter= --fields= --characters= --bytes= --complement --only-delimited
      --output-delimiter=`,
  },
  tr: { operands: "text", flags: "-dscCt --delete --squeeze-repeats --complement" },
  comm: { operands: "content", flags: "-123z --total --nocheck-order" },
  paste: { operands: "content", flags: "-sz -d= --serial --delimiters=" },
  join: { operands: "content", flags: "-12aejotv= -iz --header" },
  column: { operands: "content", flags: "-tx -sco= --table --separator=" },
  fold: { operands: "content", flags: "-bs -w= --width= --spaces" },
  expand: { operands: "content", flags: "-i -t= --tabs=" },
  cmp: { operands: "content", flags: "-slb -ni= --silent --quiet" },
  od: { operands: "content", flags: "-cxabdov -AjNt= -w=?" },
  hexdump: { operands: "content", flags: "-Cbcdoxv -ns=" },
  xxd: { operands: "content", flags: "-lscg= -p", unsafe: "-r", secondIsOutput: true },
  base64: { operands: "content", flags: "-d -w= --decode", unsafe: "-o --output" },
  cksum: { operands: "content", flags: "" },
  md5sum: CHECKSUM,
  sha1sum: CHECKSUM,
  sha256sum: CHECKSUM,
  sha512sum: CHECKSUM,
  shasum: { operands: "content", flags: "-bt -a=" },
  seq: { operands: "text", flags: "-w -sf=" },
  uname: { operands: "text", flags: "-asrmvnpo" },
  whoami: { operands: "text", flags: "" },
  id: { operands: "text", flags: "-ugGn" },
  nproc: { operands: "text", flags: "" },
};

export function simpleRule(name: string, program: SimpleProgram): Rule {
  const parse = flagParser(name, program);
  return (args, shell) => {
    const { operands, ordered } = parse(args, shell);
    if (program.secondIsOutput && operands[1] !== undefined) {
      const instead = `Give ${name} one file, or pipe into it.`;
      throw new Refusal(operands[1], `is a second operand, which ${name} writes to`, instead);
    }
    for (const operand of operands) {
      if (program.operands === "content") checkContent(operand, shell);
      if (program.operands === "names") checkName(operand, shell);
    }
    return runs([name], ordered);
  };
}
