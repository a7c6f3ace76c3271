import type { DiffFile } from "../change/diff-file.ts";
import type { Run, SeatRecord } from "../record/run.ts";
import { anchor } from "./anchor.ts";
import { checkCitation } from "./citation.ts";
import { findFile } from "./find-file.ts";
import type { Finding } from "./finding.ts";
import { mergeVotes } from "./merge.ts";
import { readSeat, type SeatResult } from "./seat-result.ts";

export interface Collected {
  findings: Finding[];
  reviewers: SeatResult[];
}

/** From the replies in a record to one finding for each problem. */
export function collectFindings(run: Pick<Run, "seats" | "code" | "pastChanges">): Collected {
  const seats = run.seats.map((record) => ({ ...record, ...readSeat(record) }));
  const votes = seats.flatMap(({ seat, role, reported }) =>
    reported.map(({ finding, model }) => {
      return checkCitation({ ...anchor(finding, run.code), seat, model }, role, run.pastChanges);
    }),
  );
  return { findings: mergeVotes(votes), reviewers: seats.map(({ result }) => result) };
}

/** The files that a record must keep for its findings to be anchored again. */
export function codeWithFindings(seats: SeatRecord[], code: DiffFile[]): DiffFile[] {
  const reported = seats.flatMap((record) => readSeat(record).reported);
  return [...new Set(reported.flatMap(({ finding }) => findFile(finding, code) ?? []))];
}
