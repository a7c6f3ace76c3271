import type { Host } from "@pugi/host/contract/host";
import { pathsIn, type Reading } from "../record/memory.ts";
import type { EarlierFinding } from "../record/run.ts";
import { type Material, planRequests, type RequestPlan } from "../review/requests.ts";
import type { Seat } from "../review/seats.ts";
import { type FileDigests, fileDigests, readingsThatHold } from "./carry-over.ts";
import { isSecret } from "./finding.ts";

export interface SeatPlan {
  seat: Seat;
  requests: RequestPlan;
  /** What it need not be asked about again. */
  carried: Reading[];
  digests: FileDigests;
}

export interface Before {
  findings: EarlierFinding[];
  readings: Reading[];
  /** Whether to ask about every file all the same. */
  fresh: boolean;
}

/** What is left to ask one seat, given the runs before this one. */
export async function planSeat(
  seat: Seat,
  material: Material,
  before: Before,
  host: Host,
): Promise<SeatPlan> {
  const own = before.readings.filter((reading) => reading.seat === seat.name);
  const digests = await fileDigests(seat, material, host);
  const carried = before.fresh ? [] : await readingsThatHold(own, digests, material.tree.tools);

  // A seat that has yet to read a file gives its opinion unprompted, or its vote would be lost.
  const [readByAny, readBySeat] = [pathsIn(before.readings), pathsIn(own)];
  const isNewToSeat = (file = "") => readByAny.has(file) && !readBySeat.has(file);
  const openFindings = before.findings.filter((finding) => {
    return (
      !finding.fixed && !finding.leftChange && !isSecret(finding) && !isNewToSeat(finding.file)
    );
  });
  const requests = await planRequests(seat, material, { carried: pathsIn(carried), openFindings });
  return { seat, requests, carried, digests };
}
