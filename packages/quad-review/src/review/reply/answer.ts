import type { Answer } from "../../record/answer.ts";
import { isSerious, type RawFinding } from "../../record/finding.ts";
import { faultOf, quoted, readReview, type Review } from "./review.ts";
import type { Fixed } from "./schema.ts";

/** All that one model said about one part. */
export interface Reading {
  /** Those of its rejected replies too: asking again can add an objection, but never erase one. */
  findings: RawFinding[];
  fixed: Fixed[];
  /** Why the part does not count as read. */
  error?: string;
  /** What to change. Absent when trying again can help. */
  advice?: string;
  /** It said something that may be an objection, so the other models of its seat cannot outvote it. */
  isUnclear: boolean;
  /** What it said besides its findings, for the user to judge. */
  remarks?: string;
}

export function readAnswer(answer: Answer): Reading {
  const earlier = answer.rejected.map(readReview);
  const last = answer.reply && readReview(answer.reply.text);
  const reviews = last ? [...earlier, last] : earlier;
  const findings = reviews.flatMap((review, index) => unrepeated(review, reviews.slice(index + 1)));

  // A reply that an earlier release saved may not pass today's checks.
  const fault = last && faultOf(last, earlier, true);
  if (!last || fault !== undefined) {
    const error = last ? `an unusable reply: ${fault}` : (answer.error ?? "no reply");
    const isUnclear = reviews.some((review, index) => {
      const isBlank = answer.rejected[index]?.trim() === "";
      return !isBlank && faultOf(review, [], false) !== undefined;
    });
    return { findings, fixed: [], error, advice: answer.advice, isUnclear };
  }

  // Prose around a serious finding is its explanation, unless the model would not give it up.
  const unexplained = earlier.filter((review) => !review.findings.some(isSerious));
  const remarks = [last, ...unexplained].find((review) => review.remarks !== "")?.remarks;
  return { findings, fixed: last.fixed, isUnclear: false, remarks: remarks && quoted(remarks) };
}

/** The findings that no later reply gives again. */
function unrepeated({ findings, unrated }: Review, later: Review[]): RawFinding[] {
  const again = later.flatMap((review) => review.findings);
  return findings.filter((finding) => {
    return !again.some(({ severity, file, line, title }) => {
      const isSamePlace = line !== undefined && line === finding.line && file === finding.file;
      const isSameSeverity = severity === finding.severity || unrated.includes(finding);
      return isSameSeverity && (isSamePlace || title === finding.title);
    });
  });
}
