import { expand as expandBraces } from "brace-expansion";
import type * as bash from "unbash";
import { toArithmetic } from "./parse-arithmetic.ts";
import { Refusal } from "./refusal.ts";
import { literal, type Node, type WordPart, type Variable, type Word } from "./tree.ts";

/** Converts the script inside a substitution. */
export type Nested = (script: bash.ParsedScript | undefined) => Node;

const MAX_BRACE_WORDS = 1000;
const MAX_TRIMMED_LENGTH = 4096;
const VARIABLE_NAME = /^([A-Za-z_]\w*|\?)$/;

/** One word, or the several that its braces spell. */
export function toWords(word: bash.Word, nested: Nested): Word[] {
  let words: Word[] = [[]];
  for (const part of word.parts ?? [plain(word)]) {
    const endings = part.type === "BraceExpansion" ? braces(part) : [toParts(part, false, nested)];
    if (words.length * endings.length > MAX_BRACE_WORDS) {
      throw new Refusal(word.text, `spells more than ${MAX_BRACE_WORDS} words`, "Use a wildcard.");
    }
    words = words.flatMap((start) => endings.map((ending) => [...start, ...ending]));
  }
  return word.text.startsWith("~") ? words.map((each) => withHome(each, word.text)) : words;
}

/** A value that is never split or matched against files, as in an assignment. */
export function toQuotedWord(word: bash.Word, nested: Nested): Word {
  const parts = quotedParts(word.parts ?? [plain(word)], nested);
  return word.text.startsWith("~") ? withHome(parts, word.text) : parts;
}

export function quotedParts(parts: readonly bash.WordPart[], nested: Nested): Word {
  return parts.flatMap((part) => toParts(part, true, nested));
}

function plain(word: bash.Word): bash.LiteralPart {
  return { type: "Literal", text: word.text, value: word.value, pos: word.pos, end: word.end };
}

function toParts(part: bash.WordPart, quoted: boolean, nested: Nested): WordPart[] {
  const source = part.text;
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      if (part.value.includes("\0")) break;
      return literal(part.value);
    case "DoubleQuoted":
      return quotedParts(part.parts, nested);
    case "Glob":
      if (/[$`'"\\]/.test(source)) break;
      return [{ kind: quoted ? "text" : "wildcard", text: source }];
    case "SimpleExpansion":
      if (!VARIABLE_NAME.test(source.slice(1))) break;
      return [{ kind: "variable", name: source.slice(1), source, quoted }];
    case "ParameterExpansion":
      if (!VARIABLE_NAME.test(part.parameter) || part.prefix || part.index) break;
      return [{ kind: "variable", name: part.parameter, source, quoted, edit: toEdit(part) }];
    case "CommandExpansion":
      return [{ kind: "output", body: nested(part.script), source, quoted }];
    case "ArithmeticExpansion":
      return [toArithmetic(part, (operand) => toOperand(operand, nested))];
    case "ProcessSubstitution":
      if (part.operator === ">") break;
      return [{ kind: "outputFile", body: nested(part.script), source, quoted: true }];
    default:
  }
  throw unsupported(source);
}

function toOperand(
  operand: bash.ArithmeticWord | bash.ArithmeticCommandExpansion,
  nested: Nested,
): Word {
  if (operand.type === "ArithmeticCommandExpansion") {
    return [{ kind: "output", body: nested(operand.script), source: operand.text, quoted: true }];
  }
  const { parts, value } = operand;
  if (parts) return quotedParts(parts, nested);
  if (/^\d+$/.test(value)) return literal(value);
  const name = value.replace(/^\$/, "");
  if (!VARIABLE_NAME.test(name)) throw unsupported(value);
  return [{ kind: "variable", name, source: value, quoted: true }];
}

function braces({ text }: bash.BraceExpansionPart): Word[] {
  if (/[$`'"\\[<>]/.test(text)) throw unsupported(text);
  return expandBraces(`-${text}`, { max: MAX_BRACE_WORDS + 1 }).map((spelt) =>
    // The dash keeps an empty alternative, as in `{,.bak}`, from being dropped.
    spelt
      .slice(1)
      .split(/([*?])/)
      .map((piece, index): WordPart => ({ kind: index % 2 ? "wildcard" : "text", text: piece })),
  );
}

function toEdit({ operation, text }: bash.ParameterExpansionPart): Variable["edit"] {
  if (!operation) return undefined;
  if (operation.type === "Default" && operation.operator === ":-" && !operation.operand.parts) {
    return (value) => value || operation.operand.value;
  }
  if (operation.type !== "Remove") throw unsupported(text);
  const match = /^([\w./-]{0,99})(\*?)([\w./-]{0,99})$/.exec(operation.operand.text);
  if (!match) throw unsupported(text);

  const [, before = "", star, after = ""] = match.map((piece) => piece.replaceAll(".", "\\."));
  const kept = {
    "#": `^${before}${star && ".*?"}${after}(.*)`,
    "##": `^${before}${star && ".*"}${after}(.*)`,
    "%": `^(.*)${before}${star && ".*"}${after}$`,
    "%%": `^(.*?)${before}${star && ".*"}${after}$`,
  }[operation.operator];
  return (value) => {
    if (value.length <= MAX_TRIMMED_LENGTH) return new RegExp(kept, "s").exec(value)?.[1] ?? value;
    throw new Refusal(text, "trims a value that is longer than any path", "Pipe it to sed.");
  };
}

function withHome([first, ...rest]: Word, source: string): Word {
  if (first?.kind !== "text" || !/^~(\/|$)/.test(first.text)) throw unsupported(source);
  const home: WordPart = { kind: "variable", name: "HOME", source: "~", quoted: true };
  return [home, ...literal(first.text.slice(1)), ...rest];
}

function unsupported(source: string): Refusal {
  return new Refusal(
    source,
    "is an expansion that this shell does not run",
    "Write the value out, or use $NAME, $(command), <(command), {a,b} or a wildcard.",
  );
}
