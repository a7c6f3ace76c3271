import { Refusal } from "../syntax/refusal.ts";
import { isKnown, mayBeFlag } from "../syntax/unknown.ts";
import { checkContent } from "./paths.ts";
import type { Shell } from "./rule.ts";

/**
 * A program's flags, separated by white space. `-abc` lists three short flags and `-#` allows a
 * count such as `-5`. An ending says what a flag takes: `=` a value, `==` two, `=?` a value only
 * when attached, and a further `<` that the last value is a file to read.
 */
export interface FlagSpec {
  flags: string;
  /** Flags that write or run something. A program that has any takes no unknown word as a flag. */
  unsafe?: string;
  /** Flags end at the first operand, because the rest is another command. */
  stopsAtOperand?: boolean;
}

export interface ParsedArgs {
  flags: { name: string; values: string[] }[];
  operands: string[];
  /** Each short flag in a word of its own: tree and xxd split a cluster in their own ways. */
  flagWords: string[];
  /** Flags first, so that a program that stops at its first operand reads them as we did. */
  ordered: string[];
  has: (...names: string[]) => boolean;
  values: (...names: string[]) => string[];
}

const HINTED_FLAGS = 24;

export function flagParser(program: string, spec: FlagSpec) {
  const endings = readTable(spec.flags);
  const unsafe = readTable(spec.unsafe ?? "");

  function endingOf(name: string): string {
    const ending = endings.get(name);
    if (ending !== undefined) return ending;
    const problem = unsafe.has(name)
      ? `lets ${program} write, run a program or read what it may not`
      : `is not a flag that ${program} may take here`;
    const allowed = [...endings.keys()].filter((flag) => flag !== "-#").slice(0, HINTED_FLAGS);
    const hint = allowed.length > 0 ? `; ${program} takes ${allowed.join(" ")}` : "";
    throw new Refusal(name, problem, `Leave it out${hint}.`);
  }

  /** The flags in one word, each with the text attached to it. */
  function split(word: string): [name: string, attached?: string][] {
    if (endings.has("-#") && /^-\d+$/.test(word)) return [["-#", word.slice(1)]];
    if (word.startsWith("--")) {
      const equals = word.indexOf("=");
      return [equals < 0 ? [word] : [word.slice(0, equals), word.slice(equals + 1)]];
    }
    const cluster: [string, string?][] = [];
    for (let index = 1; index < word.length; index++) {
      const name = isKnown(word.charAt(index)) ? `-${word[index]}` : word;
      if (endingOf(name) !== "") return [...cluster, [name, word.slice(index + 1) || undefined]];
      cluster.push([name]);
    }
    return cluster;
  }

  return function parse(args: string[], shell: Shell): ParsedArgs {
    const flags: ParsedArgs["flags"] = [];
    const flagWords: string[] = [];
    const operands: string[] = [];
    let index = 0;
    for (; index < args.length && args[index] !== "--"; index++) {
      const word = args[index] ?? "";
      if (!/^-./s.test(word)) {
        if (spec.unsafe !== undefined) checkNotFlag(word, program);
        if (spec.stopsAtOperand) break;
        operands.push(word);
        continue;
      }
      for (const [name, attached] of split(word)) {
        const ending = endingOf(name);
        const values = attached === undefined ? [] : [attached];
        if (name.startsWith("--") || name === "-#") flagWords.push(word);
        else flagWords.push(...(ending === "=?" ? [name + (attached ?? "")] : [name, ...values]));
        while (values.length < valueCount(ending)) {
          const value = args[++index];
          if (value === undefined) throw new Refusal(name, "needs a value", "Give it one.");
          values.push(value);
          flagWords.push(value);
        }
        if (ending.endsWith("<")) checkContent(values.at(-1) ?? "", shell);
        flags.push({ name, values });
      }
    }
    const dashes = args[index] === "--" ? ["--"] : [];
    const all = operands.concat(args.slice(index + dashes.length));
    const named = (names: string[]) => flags.filter(({ name }) => names.includes(name));
    return {
      flags,
      flagWords,
      operands: all,
      ordered: flagWords.concat(dashes, all),
      has: (...names) => named(names).length > 0,
      values: (...names) => named(names).flatMap(({ values }) => values),
    };
  };
}

export function checkNotFlag(word: string, program: string): void {
  if (!mayBeFlag(word)) return;
  throw new Refusal(
    word,
    `is not known until it runs, and could be a flag that makes ${program} write`,
    'Start it with a folder, as in "./$file", or put -- before it.',
  );
}

function valueCount(ending: string): number {
  if (ending.startsWith("==")) return 2;
  return ending === "" || ending === "=?" ? 0 : 1;
}

export function flagNames(table: string): Set<string> {
  return new Set(readTable(table).keys());
}

function readTable(table: string): Map<string, string> {
  const endings = new Map<string, string>();
  for (const [, names = "", ending = ""] of table.matchAll(/([^\s=]+)(\S*)/g)) {
    if (names.startsWith("--")) endings.set(names, ending);
    else for (const letter of names.slice(1)) endings.set(`-${letter}`, ending);
  }
  return endings;
}
