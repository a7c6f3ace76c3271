import { getOrCreate } from "@pugi/toolkit/maps";
import { type Dismissal, findDismissal } from "../helpers/findings/format.ts";
import type { FindingRecord } from "../record/finding.ts";
import type { EarlierFinding } from "../record/run.ts";
import { isSecret } from "./finding.ts";
import { isTerse, likeness, LONG, shareAWord, type Wording, wordingOf } from "./likeness.ts";
import { digest } from "./location.ts";
import type { Merged } from "./merge.ts";

interface Pairing {
  /** Earlier findings that were reported again, by id. */
  again: Map<string, FindingRecord>;
  fresh: FindingRecord[];
}

interface Candidate {
  known: EarlierFinding;
  wording: Wording;
  isDismissed: boolean;
}

const ID_LENGTH = 8;
/** A model that loops can report thousands in one file. Past this, only its own id finds one again. */
const MAX_COMPARED_IN_FILE = 200;
/** Edited code has no certain place, so its finding is taken to be as near as a neighbour at most. */
const EDITED_DISTANCE = 3;
/** The scores of matches that rest on no likeness of wording. */
const BY_ID = 100;
const BY_LINE_ALONE = 0.5;

/** Gives each report an id: that of the earlier finding which it best matches, or a new one. */
export function pairWithEarlier(
  reported: Merged[],
  earlier: EarlierFinding[],
  dismissals: Dismissal[],
): Pairing {
  const byFile = new Map<string | undefined, Candidate[]>();
  for (const known of earlier) {
    const inFile = getOrCreate(byFile, known.file, () => []);
    if (inFile.length < MAX_COMPARED_IN_FILE) {
      const isDismissed = findDismissal(known, dismissals) !== undefined;
      inFile.push({ known, wording: wordingOf(known), isDismissed });
    }
  }
  const byId = new Map(earlier.map((known) => [known.id, known]));

  const matches = reported.flatMap((report) => {
    if (isSecret(report)) {
      const id = newId(report, 0);
      return byId.has(id) ? [{ report, id, score: BY_ID }] : [];
    }
    const wording = wordingOf(report);
    const scored = (byFile.get(report.file) ?? []).map((other) => {
      return { report, id: other.known.id, score: score(report, wording, other) };
    });
    // A model's word is taken only for code that changed, or it could hide a new problem under a dismissed id.
    const named = byId.get(report.repeats ?? "");
    if (named?.codeChanged) scored.push({ report, id: named.id, score: BY_ID });
    return scored.filter((match) => match.score > 0);
  });

  const again = new Map<string, FindingRecord>();
  const paired = new Set<Merged>();
  for (const { report, id } of matches.toSorted((a, b) => b.score - a.score)) {
    if (again.has(id) || paired.has(report)) continue;
    again.set(id, withId(report, id));
    paired.add(report);
  }

  const attempts = new Map<string, number>();
  const fresh = reported
    .filter((report) => !paired.has(report))
    .map((report) => {
      const first = newId(report, 0);
      let attempt = attempts.get(first) ?? 0;
      while (byId.has(newId(report, attempt))) attempt++;
      attempts.set(first, attempt + 1);
      return withId(report, newId(report, attempt));
    });
  return { again, fresh };
}

function score(
  report: Merged,
  wording: Wording,
  { known, wording: knownWording, isDismissed }: Candidate,
): number {
  if (isSecret(known)) return 0;
  const distance = Math.abs((report.line ?? 0) - (known.line ?? 0));
  const alike = likeness(
    wording,
    knownWording,
    known.codeChanged ? Math.min(distance, EDITED_DISTANCE) : distance,
    LONG.toRepeat,
  );
  if (alike >= 1) return alike + 1 / (1 + distance);
  // The line alone must not put another problem under a dismissal.
  if (isDismissed && report.repeats !== known.id && !shareAWord(wording, knownWording)) return 0;
  const isSameLine = distance === 0 && report.span !== undefined;
  return isSameLine && isTerse(wording, knownWording) ? BY_LINE_ALONE : 0;
}

/** From the code and not the wording, so that `--staged` and the branch's review agree on it. */
function newId({ file, codeDigest, code, span, title }: Merged, attempt: number): string {
  const place = span
    ? code.filter(({ sign }) => sign !== "-").map(({ text }) => text.trim())
    : title;
  return digest([file, codeDigest, place, attempt]).slice(0, ID_LENGTH);
}

function withId(report: Merged, id: string): FindingRecord {
  const { repeats: _, ...finding } = report;
  return { id, ...finding };
}
