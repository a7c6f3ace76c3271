// The wording about one finding that every format shares.

import { count, truncate } from "@pugi/toolkit/text/format";
import {
  type Finding,
  isCorroborated,
  isRefuted,
  isSecret,
  seatsOf,
  voterOf,
} from "../findings/finding.ts";
import { isSurelyOne, wordingOf } from "../findings/likeness.ts";
import type { Check } from "../record/finding.ts";
import type { Run } from "../record/run.ts";

const MAX_OTHER_WORDINGS = 5;
const MAX_WORDING_LENGTH = 400;

/** Who stands behind it: `gemini, claude; 2 of 6 models`. */
export function backing(finding: Finding, { run }: { run: Run }): string {
  if (isSecret(finding)) return "found without a model";
  const voters = new Set(finding.reports.map(voterOf));
  const seated = run.seats.flatMap(({ seat, members }) =>
    members.map(({ model }) => voterOf({ seat, model })),
  );
  const all = new Set([...seated, ...voters]).size;
  const share =
    seated.length === 0 ? count(voters.size, "model") : `${voters.size} of ${count(all, "model")}`;
  const caveat = voters.size > 1 && !isCorroborated(finding) ? ", which are one and the same" : "";
  return `${seatsOf(finding).join(", ")}; ${share}${caveat}`;
}

/** The state, or what took its vote away. */
export function labelOf(finding: Finding): string {
  return finding.state !== "dismissed" && isRefuted(finding) ? "refuted" : finding.state;
}

/** Sentences of untrusted text: what the checks found, the cross-check, and any dismissal. */
export function remarksOn(finding: Finding): string[] {
  const { remarks, checks = [], dismissal } = finding;
  if (dismissal) {
    return [`Dismissed by ${dismissal.who}: ${dismissal.reason}`, ...otherWordings(finding)];
  }
  return [
    ...remarks,
    ...otherWordings(finding),
    ...(isRefuted(finding) ? ["It has no vote: two checks refuted it with code."] : []),
    ...new Set(checks.map(describeCheck)),
  ];
}

/** Words cannot always tell two problems on one line apart, so merging must hide neither. */
function otherWordings(finding: Finding): string[] {
  const shown = [wordingOf(finding)];
  const sentences: string[] = [];
  for (const report of finding.reports) {
    const wording = wordingOf(report);
    const isShown =
      report.title === finding.title || shown.some((one) => isSurelyOne(one, wording));
    if (isShown || sentences.length === MAX_OTHER_WORDINGS) continue;
    shown.push(wording);
    const { seat, severity, title, detail = title } = report;
    const text = truncate(detail === title ? title : `${title}. ${detail}`, MAX_WORDING_LENGTH);
    sentences.push(`Also reported here by ${seat}, as a ${severity}: ${text}`);
  }
  return sentences;
}

function describeCheck({
  model,
  verdict,
  file,
  quote,
  why,
  quoteFound,
  askedAgain,
}: Check): string {
  const who = askedAgain ? `${model}, asked afresh as too few other models are seated,` : model;
  const outcomes = {
    confirmed: "confirmed it",
    unsure: "is unsure",
    failed: "did not answer",
    refuted: quoteFound
      ? `refuted it with \`${quote?.trim().replace(/\s+/g, " ")}\` in ${file}`
      : "disputes it, but quotes no code that is in the reviewed tree",
  };
  return `Cross-check: ${who} ${outcomes[verdict]}${why ? `: ${why}` : "."}`;
}

/** `1 new, 2 open, 1 fixed`, or nothing when there is nothing to count. */
export function describeCounts({
  findings,
  fixed,
}: {
  findings: Finding[];
  fixed: unknown[];
}): string {
  const labels = [...findings.map(labelOf), ...fixed.map(() => "fixed")];
  return ["new", "open", "refuted", "dismissed", "fixed"]
    .map((label) => ({ label, total: labels.filter((one) => one === label).length }))
    .flatMap(({ label, total }) => (total > 0 ? `${total} ${label}` : []))
    .join(", ");
}
