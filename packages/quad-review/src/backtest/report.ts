import type { Outcome } from "@pugi/host/contract/plugin";
import { count, truncate } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { placeOf } from "../findings/finding.ts";
import { addCosts, type Cost, describeCost, formatUsd } from "../record/cost.ts";
import type { SeatName } from "../record/seats.ts";
import type { Case, Commit } from "./commits.ts";
import type { Attempt, CaseResult } from "./result.ts";
import { type Finished, isSevere, type Score, scoreAll } from "./score.ts";

const MAX_TITLE_LENGTH = 52;
const HEADINGS = [
  ["", "Bugs", "caught as", "bugs", "Ordinary", "ordinary", "", "Median"],
  ["", "caught", "P0 or P1", "blocked", "P0 or P1", "blocked", "Cost", "time"],
];

export function describeCases(cases: Case[]): string {
  const bugs = cases.filter(({ fix }) => fix).length;
  return `${count(bugs, "bug")} and ${count(cases.length - bugs, "ordinary commit")}`;
}

/** What a backtest would do. */
export function planOutcome(
  cases: Case[],
  summary: string,
  estimate: Cost,
): Omit<Outcome, "status"> {
  const rows = cases.flatMap(({ commit, fix }) => [
    `  ${label(commit)}`,
    `      ${fix ? `fixed by ${label(fix)}` : "ordinary"}`,
  ]);
  return {
    text: [...rows, "", summary].map(printableLine).join("\n"),
    data: { dryRun: true, estimate, cases: cases.map(caseData) },
  };
}

export function resultOutcome(attempts: Attempt[], seats: SeatName[], matcher: string): Outcome {
  const finished = attempts.filter((attempt) => "result" in attempt);
  const unfinished = attempts.filter((attempt) => "problem" in attempt);
  const bugs = finished.filter(({ fix }) => fix);
  const ordinary = finished.filter(({ fix }) => !fix);
  const scores = scoreAll(finished, seats);
  const isCaught = ({ result }: Finished) => result.findings.some(({ matchesFix }) => matchesFix);
  const isFlagged = ({ result }: Finished) => result.findings.some(isSevere);
  const matchingCost = addCosts(finished.map(({ result }) => result.matchingCost));

  const lines = [
    ...section("Bugs caught", bugs.filter(isCaught).flatMap(caseRows)),
    ...section("Bugs missed", bugs.filter((bug) => !isCaught(bug)).flatMap(caseRows)),
    ...section("Ordinary commits with a P0 or P1", ordinary.filter(isFlagged).flatMap(caseRows)),
    ...section(
      "Other ordinary commits",
      ordinary.filter((one) => !isFlagged(one)).flatMap(caseRows),
    ),
    ...section(
      "Not counted",
      unfinished.flatMap(({ commit, problem }) => [label(commit), `    ${problem}`]),
    ),
    ...table([
      ...HEADINGS,
      ...scores.map((score) => scoreRow(score, bugs.length, ordinary.length)),
    ]),
    "",
    `Backtest of ${describeCases(finished)}.`,
    `Findings were matched with the fixes by ${matcher} (${describeCost(matchingCost)}).`,
    ...(unfinished.length > 0
      ? [
          `${count(unfinished.length, "case")} did not finish. Run the same command again to resume.`,
        ]
      : []),
  ];
  return {
    status: unfinished.length > 0 ? "incomplete" : "ok",
    text: lines.map(printableLine).join("\n"),
    data: {
      bugs: bugs.length,
      ordinary: ordinary.length,
      judge: matcher,
      matchingCost,
      seats: scores.slice(0, -1),
      panel: scores.at(-1),
      cases: attempts.map((attempt) => ({
        ...caseData(attempt),
        ...("result" in attempt ? attempt.result : { problem: attempt.problem }),
      })),
    },
  };
}

export function label({ id, title }: Commit): string {
  return `${id.slice(0, 10)} ${truncate(title, MAX_TITLE_LENGTH)}`;
}

function caseData({ commit, fix }: Case): object {
  return { commit: commit.id, title: commit.title, fixedBy: fix?.id, fixTitle: fix?.title };
}

function caseRows({ commit, fix, result }: Finished): string[] {
  const shown = result.findings.filter((finding) => (fix ? finding.matchesFix : isSevere(finding)));
  return [
    `${result.verdict.padEnd(5)} ${label(commit)}`,
    ...(fix ? [`      fixed by ${label(fix)}`] : []),
    ...shown.flatMap(findingRows),
  ];
}

function findingRows(finding: CaseResult["findings"][number]): string[] {
  const ratings = new Set(finding.reports.map(({ seat, severity }) => `${seat} ${severity}`));
  return [
    `      ${finding.severity} ${finding.title}${finding.refuted ? " (refuted)" : ""}`,
    `         ${placeOf(finding)}`,
    `         ${[...ratings].join(", ")}`,
  ];
}

function scoreRow(score: Score, bugs: number, ordinary: number): string[] {
  const { usd, isPartial } = score.cost;
  const known = isPartial ? `${formatUsd(usd)}+` : formatUsd(usd);
  return [
    score.name,
    ...[score.caught, score.caughtSevere, score.bugsBlocked].map(
      ({ length }) => `${length} of ${bugs}`,
    ),
    ...[score.ordinarySevere, score.ordinaryBlocked].map(
      ({ length }) => `${length} of ${ordinary}`,
    ),
    isPartial && usd === 0 ? "unknown" : known,
    `${Math.round(score.medianSeconds)} s`,
  ];
}

function section(heading: string, rows: string[]): string[] {
  return rows.length === 0 ? [] : [heading, ...rows.map((row) => `  ${row}`), ""];
}

function table(rows: string[][]): string[] {
  const widthOf = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widthOf(column)))
      .join("  ")
      .trimEnd(),
  );
}
