import { UnusableReply } from "../models/unusable.ts";
import type { RawFinding } from "../record/finding.ts";
import type { Answer, Member, SeatRecord } from "../record/run.ts";
import type { SeatName } from "../record/seats.ts";
import { parseReply } from "../review/reply/parse.ts";
import { quorum } from "../review/seats.ts";

/** How a seat fared. */
export interface SeatResult {
  seat: SeatName;
  /** The models that were asked for. */
  model: string;
  /** The models that answered, as their providers name them. */
  answeredBy: string[];
  /** `unavailable` is a seat that could not be asked, for want of a key for instance. */
  status: "ok" | "failed" | "unavailable";
  /** What went wrong. A seat that is `ok` can still have had a silent model. */
  problem?: string;
  /** Files with a hunk that too few of its models read. */
  unread: string[];
  /** Whether every reply came from the cache. */
  cached: boolean;
  inputTokens: number;
  outputTokens: number;
}

interface SeatReading {
  result: SeatResult;
  /** They count even when the seat failed on another part. */
  reported: { finding: RawFinding; model: string }[];
}

interface Reading {
  findings: RawFinding[];
  error?: string;
}

export function readSeat({ seat, parts, members }: SeatRecord): SeatReading {
  const readings = members.map((member) => member.answers.map(read));
  const needed = quorum(members.length);
  const unreadParts = parts.filter((_, part) => {
    return readings.filter((own) => own[part] && own[part].error === undefined).length < needed;
  });
  const canBeAsked = members.filter((member) => member.problem === undefined).length >= needed;
  const hasRead = unreadParts.length === 0 ? "ok" : "failed";

  const answers = members.flatMap((member) => member.answers);
  const paidFor = answers.flatMap(({ reply, cached }) => (reply && !cached ? [reply.usage] : []));
  return {
    result: {
      seat,
      model: members.map((member) => member.model).join(", "),
      answeredBy: answeredBy(members),
      status: canBeAsked ? hasRead : "unavailable",
      problem: describeProblems(members, readings),
      unread: [...new Set(unreadParts.flat())],
      cached: answers.length > 0 && answers.every((answer) => answer.cached),
      inputTokens: paidFor.reduce((sum, usage) => sum + usage.inputTokens, 0),
      outputTokens: paidFor.reduce((sum, usage) => sum + usage.outputTokens, 0),
    },
    reported: members.flatMap(({ model }, index) => {
      return (readings[index] ?? []).flatMap(({ findings }) =>
        findings.map((finding) => ({ finding, model })),
      );
    }),
  };
}

/** Two seats on one model are one opinion with two votes. The lens has another question to answer. */
export function sameModelNotes(seats: SeatRecord[]): string[] {
  const seatsByModel = new Map<string, SeatName[]>();
  for (const { seat, members } of seats.filter((record) => record.role === "general")) {
    for (const model of answeredBy(members)) {
      seatsByModel.set(model, [...(seatsByModel.get(model) ?? []), seat]);
    }
  }
  return [...seatsByModel]
    .filter(([, names]) => names.length > 1)
    .map(
      ([model, names]) =>
        `${names.join(" and ")} were answered by the same model, ${model}, so their votes are not independent.`,
    );
}

function answeredBy(members: Member[]): string[] {
  return [
    ...new Set(
      members.flatMap(({ answers }) => answers.flatMap(({ reply }) => reply?.model ?? [])),
    ),
  ];
}

function read({ reply, error = "no reply" }: Answer): Reading {
  if (!reply) return { findings: [], error };
  try {
    return { findings: parseReply(reply.text) };
  } catch (fault) {
    // A reply that an earlier release saved may not pass today's checks.
    if (fault instanceof UnusableReply) {
      return { findings: [], error: `an unusable reply: ${fault.message}` };
    }
    throw fault;
  }
}

function describeProblems(members: Member[], readings: Reading[][]): string | undefined {
  const problems = members.map(
    (member, index) => member.problem ?? readings[index]?.find(({ error }) => error)?.error,
  );
  if (new Set(problems).size === 1) return problems[0];
  return members
    .flatMap(({ model }, index) =>
      problems[index] ? [`${model} was silent: ${problems[index]}`] : [],
    )
    .join("; ");
}
