// The wording about one finding that every format shares.

import { count } from "@pugi/toolkit/text/format";
import {
  type Finding,
  isCorroborated,
  isRefuted,
  isSecret,
  seatsOf,
  voterOf,
} from "../findings/finding.ts";
import type { Check } from "../record/finding.ts";
import type { Run } from "../record/run.ts";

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
  if (dismissal) return [`Dismissed by ${dismissal.who}: ${dismissal.reason}`];
  return [
    ...remarks,
    ...(isRefuted(finding) ? ["It has no vote: two checks refuted it with code."] : []),
    ...new Set(checks.map(describeCheck)),
  ];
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
