import { type Dismissal, isWorse, type SharedFinding } from "../helpers/findings/format.ts";
import {
  type Check,
  type FindingRecord,
  type FindingReport,
  SEVERITIES,
} from "../record/finding.ts";
import type { SeatName } from "../record/seats.ts";

export interface Finding extends FindingRecord {
  state: SharedFinding["state"];
  dismissal?: Dismissal;
}

/** A raw finding that has been checked against the change and the history. */
export interface Vote extends Omit<FindingRecord, "id" | "reports">, FindingReport {
  /** The earlier finding that the model says it repeats. */
  repeats?: string;
}

const RELEASE_DATE = /-\d{4}-?\d\d-?\d\d$/;

export function placeOf({ file, line }: { file?: string; line?: number }): string {
  if (file === undefined) return "(no file)";
  return line === undefined ? file : `${file}:${line}`;
}

export function bySeverity(a: Pick<Vote, "severity">, b: Pick<Vote, "severity">): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

export function seatsOf({ reports }: Pick<FindingRecord, "reports">): SeatName[] {
  return [...new Set(reports.map((report) => report.seat))];
}

export function isSecret({ reports }: Pick<FindingRecord, "reports">): boolean {
  return reports.length === 0;
}

export function voterOf({ seat, model }: Pick<FindingReport, "seat" | "model">): string {
  return `${seat} ${model}`;
}

/** The same for one model, whichever provider, alias or seat it answered through. */
export function modelIdentity({
  model,
  answeredBy,
}: Pick<FindingReport, "model" | "answeredBy">): string {
  const id = answeredBy || model.slice(model.indexOf(":") + 1);
  const name = id.slice(id.lastIndexOf("/") + 1).replace(RELEASE_DATE, "");
  return name.toLowerCase().replaceAll(".", "-");
}

export function isCorroborated({ reports }: FindingRecord): boolean {
  return new Set(reports.map(modelIdentity)).size > 1;
}

/** Only two refutations, each with real code to show, outweigh the one model that reported it. */
export function isRefuted(finding: FindingRecord): boolean {
  const { checks = [] } = finding;
  return checks.filter(isRefutation).length >= 2 && !isCorroborated(finding);
}

export function isRefutation({ verdict, quoteFound }: Check): boolean {
  return verdict === "refuted" && quoteFound;
}

export function hasVote(finding: Finding): boolean {
  return finding.state !== "dismissed" && !isRefuted(finding);
}

/** Those that rules 1 to 3 rest on. */
export function blockingFindings(findings: Finding[]): Finding[] {
  const voting = findings.filter(hasVote);
  const p1s = voting.flatMap(({ reports }) => reports).filter(({ severity }) => severity === "P1");
  const mildest = seatsOf({ reports: p1s }).length >= 2 ? "P1" : "P0";
  return voting.filter(({ severity }) => !isWorse(mildest, severity));
}
