import { Refusal } from "../syntax/refusal.ts";

const INSTEAD = "Print with p, d, q, = or s///, as in `sed -n '10,20p' FILE`.";

const GAP = /[\s;]*/y;
const LINE_ADDRESS = /[+~]?\d+(~\d+)?|\$/y;
const BRACKET = /\[\^?\]?(\[:[a-z]+:\]|(?!\[[:.=])[^\]\n])*\]/y;
// GNU and BSD end a label at different characters, so only the plainest kind is accepted.
const PLAIN_COMMAND = /[{}]|([pPdDnNgGhHxzF=]|[qQl] *\d*|[:btT] *\w*)(?=[ \t]*([;\n}]|$))/y;
const SUBSTITUTE_FLAGS = /[gpiImM\d]*(?=[ \t]*([;\n}]|$))/y;

/** Reads a sed script from end to end, and refuses all but the commands that only print. */
export function checkSedScript(script: string): void {
  let position = 0;

  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = position;
    const match = pattern.exec(script)?.[0];
    position += match?.length ?? 0;
    return match;
  }

  function refuse(): never {
    const [word = ""] = (script.slice(position) || script).split("\n");
    throw new Refusal(word, "is not a sed command that only prints", INSTEAD);
  }

  function takeDelimiter(): string {
    return take(/[!-/:-@^_`|~]/y) ?? refuse();
  }

  function skipPast(delimiter: string, kind: "pattern" | "text"): void {
    while (script[position] !== delimiter) {
      const isBracket = kind === "pattern" && script[position] === "[";
      if (take(isBracket ? BRACKET : /\\.|[^\\\n]/y) === undefined) refuse();
    }
    position++;
  }

  function takeAddress(): boolean {
    if (take(LINE_ADDRESS)) return true;
    const opening = take(/[/\\]/y);
    if (!opening) return false;
    skipPast(opening === "/" ? opening : takeDelimiter(), "pattern");
    take(/[IM]*/y);
    return true;
  }

  for (take(GAP); position < script.length; take(GAP)) {
    if (takeAddress() && take(/ *, */y) && !takeAddress()) refuse();
    take(/[ !]*/y);
    if (take(PLAIN_COMMAND)) continue;

    const command = take(/[sy]/y) ?? refuse();
    const delimiter = takeDelimiter();
    skipPast(delimiter, command === "s" ? "pattern" : "text");
    skipPast(delimiter, "text");
    if (take(SUBSTITUTE_FLAGS) === undefined) refuse();
  }
}
