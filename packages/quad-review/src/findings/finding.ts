import type { DiffRow } from "../change/diff-file.ts";
import type { RawFinding } from "../record/finding.ts";
import type { SeatName } from "../record/seats.ts";

/** A raw finding that has been checked against the change and the history. */
export interface Vote extends RawFinding {
  seat: SeatName;
  model: string;
  /** Whether `line` is in one of the change's hunks. */
  inDiff: boolean;
  /** The rows around it. */
  code: DiffRow[];
  /** What the checks found, such as a quote that is not in the change. */
  remarks: string[];
}

/** One problem, with everyone who reported it. */
export interface Finding extends Omit<Vote, "seat" | "model"> {
  seats: SeatName[];
  /** Each report of it, so that merging loses nothing. */
  reports: Pick<Vote, "seat" | "model" | "severity" | "title" | "detail">[];
}

export function placeOf({ file, line }: Pick<RawFinding, "file" | "line">): string {
  if (file === undefined) return "(no file)";
  return line === undefined ? file : `${file}:${line}`;
}
