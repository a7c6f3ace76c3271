import { squeeze } from "@pugi/toolkit/text/format";
import type { ReviewedTree } from "../change/tree.ts";
import { codeLines } from "../context/history/text/code.ts";

/** A shorter quote, such as a brace, could be any line. */
export const MIN_QUOTE_LENGTH = 4;
/** Anything shorter, such as `return;`, is in every file and shows nothing. */
const MIN_PROOF_LENGTH = 8;
const ELISION = /^(?:\.{3}|…)$/;
/** The line number and sign that a model may have copied along. */
const GUTTER = /^\s*(?:\d+ {3}|\d* ?[+-] |\d+\t)/;

/** Without white space, as rows are compared. */
export function quotedLines(quote = ""): string[] {
  return withoutGutters(quote).map(squeeze);
}

/** Whether a quote is code in the reviewed tree. What comments and docs say proves nothing. */
export async function isQuoteFound(
  { file, quote }: { file?: string; quote?: string },
  tree: ReviewedTree,
): Promise<boolean> {
  if (file === undefined || quote === undefined) return false;
  const path = file.replace(/:\d+(?:-\d+)?$/, "");
  const text = await tree.readText(path);
  if (text === undefined) return false;

  const code = squeeze(codeLines(text.split("\n"), path).join(""));
  const quoted = codeLines(withoutGutters(quote), path)
    .map(squeeze)
    .filter((line) => !ELISION.test(line));
  return quoted.join("").length >= MIN_PROOF_LENGTH && quoted.every((line) => code.includes(line));
}

function withoutGutters(quote: string): string[] {
  return quote.split("\n").map((line) => line.replace(GUTTER, ""));
}
