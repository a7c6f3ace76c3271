import { type Finding, SEVERITIES, type Vote } from "./finding.ts";

const NEARBY_LINES = 3;
/** The share of the shorter title's words that the other title must have. */
const ALIKE_ON_SAME_LINE = 1 / 3;
const ALIKE_NEARBY = 0.6;
/** Enough to match "divides" with "division". */
const STEM_LENGTH = 4;
const FILLER = new Set(["the", "and", "for", "not", "with", "when", "can", "from", "this", "that"]);

/** One finding for each problem, the worst and most agreed first. */
export function mergeVotes(votes: Vote[]): Finding[] {
  const groups: [Vote, ...Vote[]][] = [];
  for (const vote of votes.toSorted(bySeverity)) {
    const group = groups.find((members) => belongsTo(members, vote));
    if (group) group.push(vote);
    else groups.push([vote]);
  }
  return groups
    .map(toFinding)
    .toSorted((a, b) => bySeverity(a, b) || b.seats.length - a.seats.length);
}

function bySeverity(a: Pick<Vote, "severity">, b: Pick<Vote, "severity">): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

function belongsTo(members: [Vote, ...Vote[]], vote: Vote): boolean {
  const [first] = members;
  const distance = Math.abs((first.line ?? 0) - (vote.line ?? 0));
  if (first.file !== vote.file || distance > NEARBY_LINES) return false;
  if (distance === 0 && first.title === vote.title) return true;
  // A model that lists two findings means two problems.
  if (members.some(({ seat, model }) => seat === vote.seat && model === vote.model)) return false;
  return likeness(first.title, vote.title) >= (distance === 0 ? ALIKE_ON_SAME_LINE : ALIKE_NEARBY);
}

function likeness(one: string, other: string): number {
  const [ones, others] = [wordsOf(one), wordsOf(other)];
  const shared = [...ones].filter((word) => others.has(word));
  return shared.length / Math.max(1, Math.min(ones.size, others.size));
}

function wordsOf(title: string): Set<string> {
  const words = title.toLowerCase().match(/[\p{L}\d]{3,}/gu) ?? [];
  return new Set(
    words.filter((word) => !FILLER.has(word)).map((word) => word.slice(0, STEM_LENGTH)),
  );
}

function toFinding(members: [Vote, ...Vote[]]): Finding {
  const [{ seat: _seat, model: _model, ...worst }] = members;
  return {
    ...worst,
    fix: members.find((vote) => vote.fix)?.fix,
    remarks: [...new Set(members.flatMap((vote) => vote.remarks))],
    seats: [...new Set(members.map((vote) => vote.seat))],
    reports: members.map(({ seat, model, severity, title, detail }) => ({
      seat,
      model,
      severity,
      title,
      detail,
    })),
  };
}
