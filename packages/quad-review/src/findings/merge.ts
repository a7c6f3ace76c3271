import { getOrCreate } from "@pugi/toolkit/maps";
import type { FindingRecord } from "../record/finding.ts";
import { bySeverity, type Vote, voterOf } from "./finding.ts";
import { isTerse, likeness, MAX_DISTANCE, type Wording, wordingOf } from "./likeness.ts";

/** One problem as this run's reviewers reported it. It has no id yet. */
export interface Merged extends Omit<FindingRecord, "id"> {
  repeats?: string;
}

/** The votes for one problem. The first is the worst, and stands for the others. */
interface Group {
  votes: [Vote, ...Vote[]];
  wordings: Wording[];
  voters: Set<string>;
}

/** The groups whose first vote is on one line. */
interface LineGroups {
  byTitle: Map<string, Group>;
  compared: Group[];
}

/** A model that loops can put thousands of findings on one line. Only equal titles merge past this. */
const MAX_COMPARED_ON_LINE = 50;
const MAX_STATEMENT_LINES = 4;

/** One finding for each problem, worst first. */
export function mergeVotes(votes: Vote[]): Merged[] {
  const groups: Group[] = [];
  const byLine = new Map<string, LineGroups>();
  const shareLine = votersWithSeveralOnLine(votes);

  for (const vote of votes.toSorted(bySeverity)) {
    const wording = wordingOf(vote);
    const key = lineKey(vote);
    const onLine = getOrCreate(byLine, key, () => ({ byTitle: new Map(), compared: [] }));

    const known =
      onLine.byTitle.get(vote.title) ??
      mostAlike(vote, wording, byLine) ??
      (shareLine.has(`${voterOf(vote)} ${key}`) ? undefined : terseMatch(vote, wording, onLine));
    if (known) {
      known.votes.push(vote);
      if (!known.voters.has(voterOf(vote))) known.wordings.push(wording);
      known.voters.add(voterOf(vote));
      continue;
    }
    const group: Group = { votes: [vote], wordings: [wording], voters: new Set([voterOf(vote)]) };
    groups.push(group);
    onLine.byTitle.set(vote.title, group);
    if (onLine.compared.length < MAX_COMPARED_ON_LINE) onLine.compared.push(group);
  }
  return groups.map((group) => toMerged(group.votes));
}

function mostAlike(
  vote: Vote,
  wording: Wording,
  byLine: Map<string, LineGroups>,
): Group | undefined {
  const { file, line = 0 } = vote;
  const voter = voterOf(vote);
  let best: { group?: Group; score: number } = { score: 1 };
  for (let offset = -MAX_DISTANCE; offset <= MAX_DISTANCE; offset++) {
    for (const group of byLine.get(lineKey({ file, line: line + offset }))?.compared ?? []) {
      // A model that lists two findings means two problems.
      if (group.voters.has(voter)) continue;
      const distance = distanceBetween(vote, group.votes[0]);
      const scores = group.wordings.map((other) => likeness(other, wording, distance));
      const score = Math.max(...scores);
      if (best.group ? score > best.score : score >= 1) best = { group, score };
    }
  }
  return best.group;
}

/** One reviewer quotes a whole statement, and another its second line. */
function distanceBetween(one: Vote, other: Vote): number {
  const [upper, lower] = (one.line ?? 0) <= (other.line ?? 0) ? [one, other] : [other, one];
  const distance = (lower.line ?? 0) - (upper.line ?? 0);
  return distance < Math.min(upper.span?.length ?? 1, MAX_STATEMENT_LINES) ? 0 : distance;
}

/** Where the words are too few to tell, the same line and much the same severity decide. */
function terseMatch(vote: Vote, wording: Wording, { compared }: LineGroups): Group | undefined {
  if (!vote.span) return undefined;
  return compared.find(({ votes: [worst], wordings, voters }) => {
    return (
      !voters.has(voterOf(vote)) && isTerse(wording, ...wordings) && bySeverity(vote, worst) <= 1
    );
  });
}

function votersWithSeveralOnLine(votes: Vote[]): Set<string> {
  const seen = new Set<string>();
  const several = new Set<string>();
  for (const vote of votes) {
    const key = `${voterOf(vote)} ${lineKey(vote)}`;
    (seen.has(key) ? several : seen).add(key);
  }
  return several;
}

function lineKey({ file = "", line = 0 }: Pick<Vote, "file" | "line">): string {
  return `${line}:${file}`;
}

function toMerged(votes: [Vote, ...Vote[]]): Merged {
  const [{ seat: _seat, model: _model, answeredBy: _answeredBy, ...worst }] = votes;
  return {
    ...worst,
    fix: votes.find((vote) => vote.fix)?.fix,
    suggestion: votes.find((vote) => vote.line === worst.line && vote.suggestion)?.suggestion,
    repeats: votes.find((vote) => vote.repeats)?.repeats,
    remarks: [...new Set(votes.flatMap((vote) => vote.remarks))],
    reports: votes.map(({ seat, model, answeredBy, severity, title, detail }) => {
      return { seat, model, answeredBy, severity, title, detail };
    }),
  };
}
