import { Refusal } from "../syntax/refusal.ts";

const INSTEAD = "Print to standard output, and put a comparison after print in parentheses.";

/** These open a pipe or a file, or reach either indirectly. `\` at a line's end joins words. */
const UNSAFE = /getline|ARG[CV]|SYMTAB|FUNCTAB|extension|@|(?<!\|)\|(?!\|)|\|{3}|\\\n/;
/** Not within a name such as `subsystem`. A number such as `0xf` can stand right before a call. */
const SYSTEM = /system(?!\w)(?<!(?<![\w.])[A-Za-z_]\w*system)/;
const TOKEN = /"(\\.|[^"\\\n])*"|#.*|\w+|\+\+|--|\S|\n/y;
/** Awks disagree on where brackets end if they hold a slash or a further bracket, so those fail. */
const PATTERN = /\/(\\.|\[(?!\^?\])(\[:[a-z]+:\]|\\[^\]/]|[^[\]/\\\n])*\]|[^/[\\\n])*\//y;

const BEFORE_PATTERN = /^([\n{}(,;!~&|=<>?:[]|print|printf|return|)$/;
const BEFORE_DIVISION = /^(?!(length|in|do|else|case|exit|delete)$)([\w.\]]+|".*")$/;

/** Refuses an awk program that could write, run a program or open a file of its own choosing. */
export function checkAwkProgram(program: string): void {
  const code = withoutLiterals(program);
  const word = (SYSTEM.exec(code ?? program) ?? UNSAFE.exec(code ?? program))?.[0];
  if (word) throw new Refusal(word, "lets awk run a program or open a file", INSTEAD);

  const redirects = code === undefined ? /print[^]*>/.test(program) : redirectsOutput(code);
  if (redirects) throw new Refusal(">", "after print makes awk write a file", INSTEAD);
}

/**
 * The program with its strings, patterns and comments blanked. Where a slash might start a pattern
 * in one awk and divide in another, nothing is blanked and the whole text is judged as code.
 */
function withoutLiterals(program: string): string | undefined {
  let code = "";
  let previous = "";
  for (let position = 0; position < program.length;) {
    TOKEN.lastIndex = PATTERN.lastIndex = position;
    let token = TOKEN.exec(program)?.[0];
    if (token === undefined) {
      code += program[position++];
      continue;
    }
    if (token === '"') return undefined;
    if (token === "/" && BEFORE_PATTERN.test(previous)) {
      token = PATTERN.exec(program)?.[0];
      if (token === undefined) return undefined;
    } else if (token === "/") {
      const divides = BEFORE_DIVISION.test(previous) && program[position + 1] !== "=";
      if (!divides && /^.*\//.test(program.slice(position + 1))) return undefined;
    }
    position += token.length;
    previous = token;
    if (!token.startsWith("#")) code += /^["/]./.test(token) ? '""' : token;
  }
  return code;
}

/** Outside parentheses, a `>` in a print statement is a redirect and not a comparison. */
function redirectsOutput(code: string): boolean {
  let depth: number | undefined;
  for (const [token] of code.matchAll(/print|[();}>]/g)) {
    if (token === "print") depth ??= 0;
    else if (depth === undefined) continue;
    else if (token === "(") depth++;
    else if (token === ")") depth--;
    else if (token !== ">") depth = undefined;
    else if (depth <= 0) return true;
  }
  return false;
}
