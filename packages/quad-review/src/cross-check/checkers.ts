import type { Host } from "@pugi/host/contract/host";
import { modelIdentity } from "../findings/finding.ts";
import { formatModel, type ReachableModel, resolveModel } from "../models/model.ts";
import type { FindingRecord } from "../record/finding.ts";
import type { SeatRecord } from "../record/run.ts";
import type { Seat } from "../review/seats.ts";

export interface Checker {
  model: ReachableModel;
  name: string;
  identity: string;
  /** Its second opinion on a claim is asked for apart from its first. */
  turn: number;
}

const CHECKERS = 2;

/** Each seated model once, those that fill a seat alone first, and none that just failed. */
export function seatedCheckers(seats: Seat[], records: SeatRecord[], host: Host): Checker[] {
  const members = records.flatMap((record) => record.members);
  const checkers = new Map<string, Checker>();
  for (const seated of seats
    .toSorted((a, b) => a.models.length - b.models.length)
    .flatMap((seat) => seat.models)) {
    const model = resolveModel(seated, host);
    const name = formatModel(seated);
    const answers = members
      .filter((member) => member.model === name)
      .flatMap((member) => member.answers);
    const answeredBy = answers.find(({ reply }) => reply)?.reply?.model;
    if ("problem" in model || (answers.length > 0 && answeredBy === undefined)) continue;

    const identity = modelIdentity({ model: name, answeredBy });
    if (!checkers.has(identity)) checkers.set(identity, { model, name, identity, turn: 0 });
  }
  return [...checkers.values()];
}

/** Two models that did not report the finding. Where too few are seated, those that are. */
export function checkersFor(
  finding: FindingRecord,
  seated: Checker[],
): { checker: Checker; askedAgain: boolean }[] {
  const hasReported = ({ name, identity }: Checker) =>
    finding.reports.some((report) => report.model === name || modelIdentity(report) === identity);
  const inOrder = [...seated.filter((one) => !hasReported(one)), ...seated.filter(hasReported)];
  const secondTurns = inOrder.map((checker) => ({ ...checker, turn: 1 }));
  return [...inOrder, ...secondTurns]
    .slice(0, CHECKERS)
    .map((checker) => ({ checker, askedAgain: hasReported(checker) || checker.turn > 0 }));
}
