import { Ledger } from "./ledger.ts";
import { type Entry, entryOf, lineOf } from "./records.ts";

/**
 * A log without what later entries replaced, and without all that belongs to a forgotten input.
 * Every other line stays as it is, a damaged one too, since its owner may want to mend it.
 */
export function pruned(path: string, log: string, forgottenInput?: string): string {
  const ledger = new Ledger();
  const lasting: { line: string; entry?: Entry }[] = [];
  for (const [index, line] of log.split("\n").entries()) {
    if (line.trim() === "") continue;
    const entry = entryOf(line, `Line ${index + 1} of ${path}`);
    if (entry) ledger.apply(entry);
    if (!entry || !Ledger.isReplaceable(entry)) lasting.push({ line, entry });
  }

  const latest = ledger.latest().map((entry) => ({ line: lineOf(entry), entry }));
  return [...lasting, ...latest]
    .filter(({ entry }) => !entry || ledger.subjectOf(entry) !== forgottenInput)
    .map(({ line }) => `${line}\n`)
    .join("");
}
