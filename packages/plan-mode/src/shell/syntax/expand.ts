import { Refusal } from "./refusal.ts";
import type { Arithmetic, Substitution, Variable, Word } from "./tree.ts";
import { furtherWord, isKnown } from "./unknown.ts";

/** A word after its variables and substitutions were filled in, before its wildcards are matched. */
export type Field = { kind: "text" | "wildcard"; text: string }[];

export interface Values {
  variable(part: Variable): string;
  substitution(part: Substitution): string;
}

export const MAX_EXPANDED_LENGTH = 4_000_000;

/** Fills in the words of one command, and splits unquoted values at white space as Bash does. */
export function expand(words: Word[], values: Values): Field[] {
  const fields: Field[] = [];
  let length = 0;

  for (const word of words) {
    let field: Field | undefined;
    const append = (kind: "text" | "wildcard", text: string) => {
      if (!field) fields.push((field = []));
      field.push({ kind, text });
    };

    for (const part of word) {
      if ("text" in part) {
        append(part.kind, part.text);
        continue;
      }
      const value = valueOf(part, values);
      length += value.length;
      if (length > MAX_EXPANDED_LENGTH) {
        throw new Refusal(part.source, "makes the command too long", "Pipe it to xargs.");
      }

      if (part.quoted) {
        append("text", value);
      } else if (isKnown(value)) {
        for (const [piece] of value.matchAll(/[ \t\n]+|[*?]|[^ \t\n*?]+/g)) {
          if (/^[ \t\n]/.test(piece)) field = undefined;
          else append(/^[*?]/.test(piece) ? "wildcard" : "text", piece);
        }
      } else {
        // It may turn out to hold white space, and so to start a further word.
        append("text", value);
        field = undefined;
        append("text", furtherWord(value, part.source));
      }
    }
  }
  return fields;
}

function valueOf(part: Variable | Substitution | Arithmetic, values: Values): string {
  if (part.kind === "variable") return values.variable(part);
  if (part.kind !== "arithmetic") return values.substitution(part);
  const operands = part.operands.map((operand) => textOf(expand([operand], values)[0]));
  // Any number will do for judging the command beforehand.
  return operands.every(isKnown) ? part.compute(operands) : "1";
}

export function textOf(field: Field = []): string {
  return field.map(({ text }) => text).join("");
}

export function hasWildcard(field: Field): boolean {
  return field.some(({ kind }) => kind === "wildcard");
}
