// A file can break with no edit of its own: when the change takes back a function that it calls.

import { memoize } from "@pugi/toolkit/maps";
import type { DiffFile } from "../change/diff-file.ts";

const NAME = /[A-Za-z_$][\w$]*/g;
/** A function or type at any depth, a variable of the whole file, or a signature with no keyword. */
const DECLARATIONS = [
  /\b(?:function\*?|def|fn|func(?: \([^)]*\))?|class|interface|struct|enum|trait|define) +([\w$]+)/,
  /^(?:(?:export|pub) +)?(?:(?:const|let|var|type|static) +)?([\w$]+) *[:=<]/,
  /^[\w\s*&<>[\]:]*?\b(?!(?:if|for|while|switch|catch)\b)([\w$]+)\([^()]*\)[^();=]*\{\s*$/,
  /^\w[\w *]*[ *]([\w$]+)\(/,
];
/** A declaration starts within this much of its line. */
const MAX_LINE_LENGTH = 200;

/** By path, the names that a file's new rows use and that new rows of other files declare. */
export const dependenciesIn = memoize((code: DiffFile[]): Map<string, string[]> => {
  const files = code.map(({ path, hunks }) => {
    const lines = hunks.flat().flatMap(({ sign, text }) => (sign === "+" ? text : []));
    return { path, lines, declared: new Set(lines.flatMap(declaredName)) };
  });
  const declaredAnywhere = new Set(files.flatMap(({ declared }) => [...declared]));
  const entries = files.map(({ path, lines, declared }) => {
    const used = [...new Set(lines.join("\n").match(NAME))];
    return [
      path,
      used.filter((name) => declaredAnywhere.has(name) && !declared.has(name)),
    ] as const;
  });
  return new Map(entries);
});

function declaredName(line: string): string | [] {
  const start = line.slice(0, MAX_LINE_LENGTH);
  return DECLARATIONS.map((pattern) => pattern.exec(start)?.[1]).find(Boolean) ?? [];
}
