import { UsageError } from "@pugi/toolkit/errors";

export interface Word {
  text: string;
  /** Where the word begins in the line. */
  start: number;
}

// A quote opens only at the start of a word or after `=`, so the one in "don't" is a letter.
const WORD = /(?:(?<=^|[\s=])(?:"(?:\\"|[^"])*"|'[^']*')|\S)+/g;
const QUOTED = /(?<=^|=)(?:"((?:\\"|[^"])*)"|'([^']*)'|(["']))/g;

/** Splits at white space outside quotes. Nothing is expanded, and `\` escapes only a `"`. */
export function* splitWords(line: string): Generator<Word> {
  for (const { 0: raw, index: start } of line.matchAll(WORD)) {
    yield {
      start,
      // A word that turns out to be prose is never read, so its quotes need not pair up.
      get text() {
        return raw.replace(QUOTED, unquote);
      },
    };
  }
}

function unquote(_: string, double?: string, single?: string, unclosed?: string): string {
  if (unclosed) throw new UsageError(`A ${unclosed} is never closed.`, "Add the closing quote.");
  return double?.replaceAll('\\"', '"') ?? single ?? "";
}
