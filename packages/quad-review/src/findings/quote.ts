import { squeeze } from "@pugi/toolkit/text/format";
import type { ReviewedTree } from "../change/tree.ts";
import { codeLines } from "../context/history/text/code.ts";
import { withoutGutter } from "../findings/anchor.ts";
import { isRefuted } from "../findings/finding.ts";
import type { Check } from "../record/finding.ts";
import type { EarlierFinding } from "../record/run.ts";

/** Anything shorter, such as `return;`, is in every file and shows nothing. */
const MIN_PROOF_LENGTH = 8;
const ELISION = /^(?:\.{3}|…)$/;

/** Whether a check's quote is code in the reviewed tree. What comments and docs say proves nothing. */
export async function isQuoteFound(
  { file, quote }: Pick<Check, "file" | "quote">,
  tree: ReviewedTree,
): Promise<boolean> {
  if (file === undefined || quote === undefined) return false;
  const path = file.replace(/:\d+(?:-\d+)?$/, "");
  const text = await tree.readText(path);
  if (text === undefined) return false;

  const code = squeeze(codeLines(text.split("\n"), path).join(""));
  const quoted = codeLines(quote.split("\n").map(withoutGutter), path)
    .map(squeeze)
    .filter((line) => !ELISION.test(line));
  return quoted.join("").length >= MIN_PROOF_LENGTH && quoted.every((line) => code.includes(line));
}

/** A refutation lasts only as long as the code that it quotes. After that, the finding is checked again. */
export async function withoutLapsedChecks(
  finding: EarlierFinding,
  tree: ReviewedTree,
): Promise<EarlierFinding> {
  if (!isRefuted(finding)) return finding;
  const found = await Promise.all((finding.checks ?? []).map((check) => isQuoteFound(check, tree)));
  return found.every(Boolean) ? finding : { ...finding, checks: undefined };
}
