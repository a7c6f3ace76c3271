import type { DiffFile } from "../change/diff-file.ts";
import { findDismissal } from "../helpers/findings/format.ts";
import type { FindingRecord } from "../record/finding.ts";
import type { NewSecret, Run, SeatRecord } from "../record/run.ts";
import { anchor } from "./anchor.ts";
import { checkCitation } from "./citation.ts";
import { findFile } from "./find-file.ts";
import { type Finding, seatsOf } from "./finding.ts";
import { joinWithEarlier, type Lives } from "./life.ts";
import { type Merged, mergeVotes } from "./merge.ts";
import { readSeat, type SeatResult } from "./seat-result.ts";

export interface Collected extends Lives {
  reviewers: SeatResult[];
}

/** From a record to one finding for each problem, with its id, state and checks. */
export function collectFindings(run: Run): Collected {
  const seats = run.seats.map((record) => ({ ...record, ...readSeat(record) }));
  const votes = seats.flatMap(({ seat, role, reported }) =>
    reported.map(({ finding, ...model }) => {
      return checkCitation({ ...anchor(finding, run.code), seat, ...model }, role, run.pastChanges);
    }),
  );

  const unread = new Set(seats.flatMap(({ result }) => result.unread));
  const secrets = new Map(
    run.newSecrets.map((one) => [`${one.file} ${one.fingerprint || one.line}`, one]),
  );
  const lives = joinWithEarlier({
    reported: [...[...secrets.values()].map(secretFinding), ...mergeVotes(votes)],
    earlier: run.earlier,
    dismissals: run.dismissals,
    fixes: new Map(run.fixes.map(({ finding, ...fix }) => [finding, fix])),
    wasReadAgain: (finding) =>
      !unread.has(finding.file ?? "") && run.seats.some((seat) => couldSee(seat, finding)),
  });

  const checks = run.crossChecks.flatMap((crossCheck) => crossCheck.checks);
  const findings = lives.findings.map((finding): Finding => {
    const own = checks.flatMap(({ finding: id, ...check }) => (id === finding.id ? [check] : []));
    const checked = own.length > 0 ? { ...finding, checks: own } : finding;
    const dismissal = findDismissal(finding, run.dismissals);
    return dismissal ? { ...checked, state: "dismissed", dismissal } : checked;
  });
  return { ...lives, findings, reviewers: seats.map(({ result }) => result) };
}

/** The files that a record must keep for its findings to be anchored again. */
export function codeWithFindings(seats: SeatRecord[], code: DiffFile[]): DiffFile[] {
  const reported = seats.flatMap((record) => readSeat(record).reported);
  return [...new Set(reported.flatMap(({ finding }) => findFile(finding, code) ?? []))];
}

function couldSee({ seat, role }: SeatRecord, finding: FindingRecord): boolean {
  return (
    seatsOf(finding).includes(seat) || (role === "general" && finding.severity !== "REGRESSED")
  );
}

function secretFinding({ file, line, kind, fingerprint, commit }: NewSecret): Merged {
  const holder = file === undefined ? "a commit message" : "a file name";
  const advice =
    commit === undefined
      ? "Take it out, and replace it if it was ever pushed."
      : `Commit ${commit.slice(0, 12)} holds it, and a push would publish it. Rewrite that commit, and replace the secret if it was ever pushed.`;
  return {
    severity: "P0",
    file,
    line,
    title: `A new secret (${kind})${line === undefined ? ` in ${holder}` : ""}`,
    detail: `No model saw it. ${advice}`,
    code: [],
    codeDigest: fingerprint,
    remarks: [],
    reports: [],
  };
}
