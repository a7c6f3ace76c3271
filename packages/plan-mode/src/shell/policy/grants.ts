import picomatch from "picomatch";
import { expand, type Field, hasWildcard, textOf } from "../syntax/expand.ts";
import { parseScript } from "../syntax/parse.ts";
import { Refusal } from "../syntax/refusal.ts";
import { isKnown } from "../syntax/unknown.ts";

/** A command that the user allows beyond the table. */
export interface Grant {
  text: string;
  matches(argv: string[]): boolean;
}

const ANY_ARGUMENTS = "...";

/**
 * A grant is one command. Each word matches one argument, a wildcard never matches a flag, and a
 * last word of `...` matches whatever follows.
 */
export function parseGrant(text: string): Grant {
  const refuse = (): never => {
    const instead = "Write one program and its arguments, such as `npm run lint ...`.";
    throw new Refusal(text, "is not a single plain command", instead);
  };
  const node = parseScript(text);
  const words = node.kind === "call" ? node.words : refuse();
  const fields = expand(words, { variable: refuse, substitution: refuse });
  const isOpen = textOf(fields.at(-1)) === ANY_ARGUMENTS;
  const matchers = (isOpen ? fields.slice(0, -1) : fields).map(toMatcher);
  if (matchers.length === 0 || hasWildcard(fields[0] ?? [])) refuse();

  return {
    text,
    matches(argv) {
      const fits = isOpen ? argv.length >= matchers.length : argv.length === matchers.length;
      return fits && matchers.every((matches, index) => matches(argv[index] ?? ""));
    },
  };
}

function toMatcher(field: Field): (word: string) => boolean {
  const text = textOf(field);
  if (!hasWildcard(field)) return (word) => word === text;
  const matches = picomatch(text);
  return (word) => isKnown(word) && word.startsWith("-") === text.startsWith("-") && matches(word);
}
