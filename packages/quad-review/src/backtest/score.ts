import { addCosts, type Cost } from "../record/cost.ts";
import { isSerious, type Severity } from "../record/finding.ts";
import type { SeatName } from "../record/seats.ts";
import type { Case } from "./commits.ts";
import type { CaseResult } from "./result.ts";

export type Finished = Case & { result: CaseResult };

/** How one seat or the whole panel did. Each list has the ids of the commits behind a number. */
export interface Score {
  name: SeatName | "panel";
  /** Bugs with a finding that matches the fix. */
  caught: string[];
  /** Those of them where that finding is a P1 or worse. */
  caughtSevere: string[];
  /** Ordinary commits with a finding that is a P1 or worse. */
  ordinarySevere: string[];
  /** By the panel's verdict. For a seat, it blocked and the seat gave a P1 or worse. */
  bugsBlocked: string[];
  ordinaryBlocked: string[];
  cost: Cost;
  medianSeconds: number;
}

export function isSevere(finding: { severity: Severity; refuted?: boolean }): boolean {
  return !finding.refuted && isSerious(finding);
}

/** One score for each seat, and the panel's last. */
export function scoreAll(cases: Finished[], seats: SeatName[]): Score[] {
  return [...seats, "panel" as const].map((name) => score(cases, name));
}

function score(cases: Finished[], name: Score["name"]): Score {
  const rows = cases.map(({ commit, fix, result }) => {
    const ratings = result.findings.flatMap(({ matchesFix, reports, ...finding }) => {
      const own = name === "panel" ? [finding] : reports.filter(({ seat }) => seat === name);
      return own.map((report) => ({ matchesFix, isSevere: isSevere(report) }));
    });
    const hasSevere = ratings.some((rating) => rating.isSevere);
    return {
      id: commit.id,
      isBug: fix !== undefined,
      matches: ratings.filter(({ matchesFix }) => matchesFix),
      hasSevere,
      isBlocked: result.verdict === "BLOCK" && hasSevere,
      spent: result.seats.find(({ seat }) => seat === name) ?? result,
    };
  });
  const ids = (test: (row: (typeof rows)[number]) => boolean) =>
    rows.filter(test).map(({ id }) => id);
  const seconds = rows.map(({ spent }) => spent.seconds).toSorted((a, b) => a - b);
  return {
    name,
    caught: ids(({ matches }) => matches.length > 0),
    caughtSevere: ids(({ matches }) => matches.some((match) => match.isSevere)),
    ordinarySevere: ids(({ isBug, hasSevere }) => !isBug && hasSevere),
    bugsBlocked: ids(({ isBug, isBlocked }) => isBug && isBlocked),
    ordinaryBlocked: ids(({ isBug, isBlocked }) => !isBug && isBlocked),
    cost: addCosts(rows.map(({ spent }) => spent.cost)),
    medianSeconds: seconds[Math.floor(seconds.length / 2)] ?? 0,
  };
}
