import { count, truncate, withCommas } from "@pugi/toolkit/text/format";
import { type DiffRow, gutterOf } from "../change/diff-file.ts";
import { describeMatch } from "../context/history/describe.ts";
import { placeOf } from "../findings/finding.ts";
import type { SeatResult } from "../findings/seat-result.ts";
import { costOfAnswers, describeCost, tokensOfAnswers } from "../record/cost.ts";
import { answersOf, type LinkedHit, type Run } from "../record/run.ts";
import type { Judgement } from "../verdict/judge.ts";

/** What every format shows. The wording that they share is here. */
export interface Report extends Judgement {
  /** Who lifted the verdict, how and why. */
  override?: string;
  /** How to dismiss or override. It is for a person, and never shown to an agent. */
  advice?: string[];
}

export const MAX_ROW_LENGTH = 200;
const HINTS_IN_FULL = 3;

export function headline({
  verdict,
  run,
  override,
}: Pick<Report, "verdict" | "override"> & {
  run: Pick<Run, "changedFiles" | "offline" | "advisory">;
}): string {
  const isQuietlyEmpty = run.changedFiles === 0 && verdict === "PASS";
  const name = isQuietlyEmpty ? "NOT REVIEWED" : verdict;
  const qualifiers = [
    override !== undefined && "overridden",
    run.advisory === true && "advisory",
    run.offline && "local checks only",
  ].filter(Boolean);
  return qualifiers.length > 0 ? `${name} (${qualifiers.join(", ")})` : name;
}

export function decidedBy({ verdict, reason, rule, run }: Report): string {
  return run.changedFiles === 0 && verdict !== "BLOCK" ? reason : `${reason} (rule ${rule})`;
}

export function describeSides({ base, head }: Pick<Run, "base" | "head">): {
  base: string;
  head: string;
} {
  const side = ({ commit, name }: Run["base"]) =>
    commit === undefined ? name : `${commit.slice(0, 12)} (${name})`;
  return { base: side(base), head: side(head) };
}

export function describeSize({ changedFiles, seats }: Run): string {
  const parts = Math.max(0, ...seats.map((seat) => seat.parts.length));
  const carried = Math.min(...seats.map((seat) => seat.carriedFiles));
  const facts = [
    count(changedFiles, "file"),
    seats.length > 0 && carried > 0 && `${withCommas(carried)} reviewed earlier`,
    parts > 1 && `sent in ${parts} parts`,
  ];
  return facts.filter(Boolean).join(", ");
}

export function stateOf({ status, cached }: SeatResult): string {
  return status === "ok" && cached ? "ok, cached" : status;
}

/** What follows the id of the run in a report's last line. */
export function describeTokens({ reviewers, run }: Report): string {
  if (reviewers.length === 0) return "";
  const answers = answersOf(run);
  const { inputTokens, outputTokens } = tokensOfAnswers(answers);
  return `, ${withCommas(inputTokens)} tokens in, ${withCommas(outputTokens)} out, ${describeCost(costOfAnswers(answers))}`;
}

export function codeRow(row: DiffRow): string {
  return gutterOf(row) + truncate(row.text, MAX_ROW_LENGTH);
}

/** A stale copy of one file can match dozens of commits, whose hunks would bury the rest. */
export function splitHits({ history }: Run): { inFull: LinkedHit[]; inBrief: LinkedHit[] } {
  const strong = history.hits.filter((hit) => hit.strength === "strong");
  const hints = history.hits.filter((hit) => hit.strength === "hint");
  return {
    inFull: [...strong, ...hints.slice(0, HINTS_IN_FULL)],
    inBrief: hints.slice(HINTS_IN_FULL),
  };
}

export function briefHit(hit: LinkedHit): string {
  return `${placeOf(hit)} ${describeMatch(hit)}`;
}

/** For an address. The buffer replaces a lone surrogate, which could not be encoded. */
export function encodePath(path: string): string {
  return encodeURIComponent(Buffer.from(path).toString()).replaceAll("%2F", "/");
}
