import { SEVERITIES } from "../record/finding.ts";
import type { Finding, Vote } from "./finding.ts";

const NEARBY_LINES = 3;
/** The share of the shorter title's words that the other title must have. */
const ALIKE_ON_SAME_LINE = 1 / 3;
const ALIKE_NEARBY = 0.6;
/** Enough to match "divides" with "division". */
const STEM_LENGTH = 4;
const FILLER = new Set(["the", "and", "for", "not", "with", "when", "can", "from", "this", "that"]);
/** A model that loops can put thousands of findings on one line. Only equal titles merge past this. */
const MAX_COMPARED_ON_LINE = 50;

/** The votes for one problem. The first is the worst, and stands for the others. */
interface Group {
  votes: [Vote, ...Vote[]];
  /** Of two groups that would take a vote, the earlier gets it. */
  order: number;
  words: Set<string>;
  voters: Set<string>;
}

/** The groups whose first vote is on one line. */
interface LineGroups {
  byTitle: Map<string, Group>;
  compared: Group[];
}

/** One finding for each problem, the worst and most agreed first. */
export function mergeVotes(votes: Vote[]): Finding[] {
  const groups: Group[] = [];
  const places = new Map<string, LineGroups>();
  for (const vote of votes.toSorted(bySeverity)) {
    const words = wordsOf(vote.title);
    const known = findGroup(vote, words, places);
    if (known) {
      known.votes.push(vote);
      known.voters.add(voterOf(vote));
      continue;
    }
    const voters = new Set([voterOf(vote)]);
    const group: Group = { votes: [vote], order: groups.length, words, voters };
    groups.push(group);
    register(group, places);
  }
  return groups
    .map((group) => toFinding(group.votes))
    .toSorted((a, b) => bySeverity(a, b) || b.seats.length - a.seats.length);
}

function bySeverity(a: Pick<Vote, "severity">, b: Pick<Vote, "severity">): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

function register(group: Group, places: Map<string, LineGroups>): void {
  const [first] = group.votes;
  const place: LineGroups = places.get(placeKey(first)) ?? { byTitle: new Map(), compared: [] };
  places.set(placeKey(first), place);
  place.byTitle.set(first.title, group);
  if (place.compared.length < MAX_COMPARED_ON_LINE) place.compared.push(group);
}

function findGroup(
  vote: Vote,
  words: Set<string>,
  places: Map<string, LineGroups>,
): Group | undefined {
  const voter = voterOf(vote);
  let earliest = places.get(placeKey(vote))?.byTitle.get(vote.title);
  for (let offset = -NEARBY_LINES; offset <= NEARBY_LINES; offset++) {
    const needed = offset === 0 ? ALIKE_ON_SAME_LINE : ALIKE_NEARBY;
    // A model that lists two findings means two problems.
    const alike = places
      .get(placeKey(vote, offset))
      ?.compared.find(
        (group) => !group.voters.has(voter) && likeness(group.words, words) >= needed,
      );
    if (alike && alike.order < (earliest?.order ?? Infinity)) earliest = alike;
  }
  return earliest;
}

function placeKey({ file = "", line = 0 }: Vote, offset = 0): string {
  return `${line + offset}:${file}`;
}

function voterOf({ seat, model }: Vote): string {
  return `${seat} ${model}`;
}

function likeness(ones: Set<string>, others: Set<string>): number {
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
