// Generated code with marked flaws, and reviewers who report each one that they are sent.

import type { Script } from "@pugi/testkit/model/script";
import type { Files } from "@pugi/testkit/repository";
import { CLEAN } from "./cli.ts";

const FUNCTIONS_PER_FILE = 5;
const ADDED_FLAW = /^ *(\d+) \+ +(const total = unchecked\(items, (\d+), \d+\);)$/gm;

export function pathOf(file: number): string {
  return `packages/part${file}/src/prices.ts`;
}

/** Each file has five functions, of which the first `flaws` have a flaw. */
export function sources(files: number, flaws: number): Files {
  return Object.fromEntries(
    Array.from({ length: files }, (_, file) => [pathOf(file), source(file, flaws)]),
  );
}

export function source(file: number, flaws: number): string {
  const functions = Array.from({ length: FUNCTIONS_PER_FILE }, (_, index) => {
    const steps = Array.from({ length: 20 }, (_, step) => `  note("step ${step} of ${index}");\n`);
    return `export function price${file}x${index}(items: Item[]): number {
  const total = ${index < flaws ? "unchecked" : "checked"}(items, ${file}, ${index});
${steps.join("")}  return total;
}
`;
  });
  return functions.join("\n");
}

/** Two models report each flaw, or one if it is to be cross-checked. Checkers confirm. */
export function reporting(severity: string, apis = ["anthropic", "gemini"]): Script {
  return ({ api, system, user }) => {
    if (user.includes("BEGIN CLAIMS")) {
      const ids = [...user.matchAll(/^\{"id":"(\w+)"/gm)];
      return JSON.stringify({ checks: ids.map(([, id]) => ({ id, verdict: "confirmed" })) });
    }
    if (!apis.includes(api) || system.includes("Historical Lens")) return CLEAN;
    const findings = [...user.matchAll(ADDED_FLAW)].map(([, line, quote, file]) => ({
      severity,
      file: pathOf(Number(file)),
      line: Number(line),
      quote,
      title: `The total on line ${line} of part ${file} is not checked`,
      detail: "An empty list gives NaN, which reaches the invoice. ".repeat(4),
      suggestion: `  ${quote?.replace("unchecked", "checked")}`,
    }));
    return JSON.stringify({ findings });
  };
}
