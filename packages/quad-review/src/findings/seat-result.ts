import { getOrCreate } from "@pugi/toolkit/maps";
import { type Cost, costOfAnswers, tokensOfAnswers } from "../record/cost.ts";
import type { RawFinding } from "../record/finding.ts";
import type { Member, SeatRecord } from "../record/run.ts";
import type { SeatName } from "../record/seats.ts";
import { readAnswer, type Reading } from "../review/reply/answer.ts";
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
  /** What to change. Absent when running again can help. */
  advice?: string;
  /** What its models said besides their findings, and what they had to do without. */
  notes: string[];
  /** Files with a hunk that too few of its models read. */
  unread: string[];
  /** Whether every result came from the cache or from an earlier run. */
  cached: boolean;
  inputTokens: number;
  outputTokens: number;
  cost: Cost;
}

interface SeatReading {
  result: SeatResult;
  /** They count even when the seat failed on another part. */
  reported: { finding: RawFinding; model: string; answeredBy?: string }[];
  /** The earlier findings that its models say are fixed. */
  fixed: Reading["fixed"];
}

const MAX_REMARKS = 3;

export function readSeat({ seat, parts, members, carriedFiles }: SeatRecord): SeatReading {
  const readings = members.map((member) => member.answers.map(readAnswer));
  const needed = quorum(members.length);
  const unreadParts = parts.filter((_, part) => {
    const own = readings.flatMap((all) => all[part] ?? []);
    const readers = own.filter(({ error }) => error === undefined).length;
    return readers < needed || own.some(({ isUnclear }) => isUnclear);
  });
  const canBeAsked = members.filter((member) => member.problem === undefined).length >= needed;
  const hasRead = unreadParts.length === 0 ? "ok" : "failed";

  const answers = members.flatMap((member) => member.answers);
  const advice = new Set(readings.flat().flatMap((reading) => reading.advice ?? []));
  return {
    result: {
      seat,
      model: members.map((member) => member.model).join(", "),
      answeredBy: answeredBy(members),
      status: canBeAsked ? hasRead : "unavailable",
      problem: describeProblems(members, readings),
      advice: [...advice].join(" ") || undefined,
      notes: [
        ...members.flatMap((member, index) => notesOn(seat, member, readings[index] ?? [])),
        // A seat that failed has its advice in a gap.
        ...(hasRead === "ok"
          ? [...advice].map((text) => `${seat} had a silent model. ${text}`)
          : []),
      ],
      unread: [...new Set(unreadParts.flat())],
      cached: answers.length + carriedFiles > 0 && answers.every((answer) => answer.cached),
      ...tokensOfAnswers(answers),
      cost: costOfAnswers(answers),
    },
    reported: members.flatMap(({ model, answers }, index) => {
      const answeredBy = answers.find(({ reply }) => reply)?.reply?.model;
      const findings = (readings[index] ?? []).flatMap((reading) => reading.findings);
      return findings.map((finding) => ({ finding, model, answeredBy }));
    }),
    fixed: readings.flat().flatMap((reading) => reading.fixed),
  };
}

/** Two seats on one model are one opinion with two votes. The lens has another question to answer. */
export function sameModelNotes(seats: SeatRecord[]): string[] {
  const seatsByModel = new Map<string, SeatName[]>();
  for (const { seat, members } of seats.filter((record) => record.role === "general")) {
    for (const model of answeredBy(members)) getOrCreate(seatsByModel, model, () => []).push(seat);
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

function notesOn(seat: SeatName, { model, answers }: Member, readings: Reading[]): string[] {
  const remarks = [...new Set(readings.flatMap((reading) => reading.remarks ?? []))];
  const notes = remarks
    .slice(0, MAX_REMARKS)
    .map((text) => `${seat} (${model}) also said: ${text}`);
  if (answers.some((answer) => answer.toolsRefused)) {
    notes.push(`${seat} (${model}) could look nothing up, because its server refuses tools.`);
  }
  return notes;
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
