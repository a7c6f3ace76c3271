import { printable, printableLine } from "@pugi/toolkit/text/printable";
import { describeMatch, MATCH_LABELS, sideBySide } from "../context/history/describe.ts";
import { type Finding, placeOf } from "../findings/finding.ts";
import type { LinkedHit } from "../record/run.ts";
import { SEAT_WIDTH } from "../record/seats.ts";
import { type Paint, painter } from "./paint.ts";
import {
  briefHit,
  codeRow,
  decidedBy,
  stateOf,
  describeSecret,
  describeSides,
  describeSize,
  describeTokens,
  headline,
  type Report,
  splitHits,
} from "./report.ts";

const VERDICT_STYLES = {
  PASS: "green",
  WARN: "yellow",
  BLOCK: "red",
  INCOMPLETE: "magenta",
} as const;
const SEVERITY_STYLES = {
  REGRESSED: "red",
  P0: "red",
  P1: "yellow",
  P2: "cyan",
  P3: "dim",
} as const;
const ROW_STYLES = { "+": "green", "-": "red", " ": "dim" } as const;
const EVIDENCE_WIDTH = 96;
const MAX_SKIPPED = 20;

export function toText(report: Report, color: boolean): string {
  const paint = painter(color);
  const { run } = report;
  const secrets = run.newSecrets.map((secret) => [
    `${paint(["bold", "yellow"], "SECRET")} ${printableLine(placeOf(secret))}`,
    ...indent(describeSecret(secret)),
  ]);
  const { inFull, inBrief } = splitHits(run);
  const blocks = [
    header(report, paint),
    ...report.findings.map((finding) => findingBlock(finding, paint)),
    ...secrets,
    ...inFull.map((hit) => hitBlock(hit, paint)),
    list(paint("bold", "More hints"), inBrief.map(briefHit)),
    list(paint("bold", "Reviewers"), reviewerRows(report)),
    list(paint("bold", "Not reviewed"), report.gaps),
    list(paint("bold", "Skipped"), skippedRows(report)),
    list(paint("bold", "Notes"), report.notes),
    // A long report pushes its first line off the screen, so the verdict ends it too.
    [
      `${paintedVerdict(report, paint)} ${paint("dim", `in run ${run.id}${describeTokens(report)}`)}`,
    ],
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function paintedVerdict(report: Report, paint: Paint): string {
  const style = report.run.changedFiles === 0 ? "yellow" : VERDICT_STYLES[report.verdict];
  return paint(["bold", style], headline(report));
}

function header(report: Report, paint: Paint): string[] {
  const { run, override } = report;
  const { base, head } = describeSides(run);
  return [
    `${paintedVerdict(report, paint)}: ${decidedBy(report)}`,
    ...(override === undefined ? [] : [printableLine(`Overridden ${override}`)]),
    paint("dim", printableLine(`base ${base}`)),
    paint("dim", printableLine(`head ${head}, ${describeSize(run)}`)),
  ];
}

function findingBlock(finding: Finding, paint: Paint): string[] {
  const { severity, title, seats, detail, fix, remarks, code } = finding;
  const tag = paint(["bold", SEVERITY_STYLES[severity]], severity);
  const who = paint("dim", `(${seats.join(", ")})`);
  return [
    `${tag} ${printableLine(placeOf(finding))} ${paint("bold", printableLine(title))} ${who}`,
    ...(detail === undefined || detail === title ? [] : indent(detail)),
    ...remarks.flatMap(indent),
    ...code.map((row) => paint(ROW_STYLES[row.sign], printable(codeRow(row)))),
    ...(fix === undefined ? [] : indent(`Fix: ${fix}`)),
  ];
}

function hitBlock(hit: LinkedHit, paint: Paint): string[] {
  const tag = paint(
    hit.strength === "strong" ? ["bold", "yellow"] : "cyan",
    MATCH_LABELS[hit.strength],
  );
  return [
    `${tag} ${printableLine(placeOf(hit))}`,
    ...indent(describeMatch(hit)),
    ...(hit.link === undefined ? [] : indent(hit.link)),
    ...sideBySide(hit, EVIDENCE_WIDTH).map((row) => `  ${row}`),
  ];
}

function reviewerRows({ reviewers }: Report): string[] {
  const width = Math.max(...reviewers.map((reviewer) => stateOf(reviewer).length));
  return reviewers.flatMap((reviewer) => {
    const { seat, model, problem } = reviewer;
    const row = `${seat.padEnd(SEAT_WIDTH)}${stateOf(reviewer).padEnd(width)}  ${model}`;
    return problem === undefined ? [row] : [row, " ".repeat(SEAT_WIDTH) + problem];
  });
}

function skippedRows({ run }: Report): string[] {
  const rows = run.skipped.slice(0, MAX_SKIPPED).map(({ path, reason }) => `${path} (${reason})`);
  const more = run.skipped.length - rows.length;
  return more > 0 ? [...rows, `and ${more} more, listed by --format json`] : rows;
}

function list(heading: string, rows: string[]): string[] {
  return rows.length === 0 ? [] : [heading, ...rows.map((row) => `  ${printableLine(row)}`)];
}

function indent(text: string): string[] {
  return printable(text)
    .split("\n")
    .map((line) => `  ${line}`);
}
