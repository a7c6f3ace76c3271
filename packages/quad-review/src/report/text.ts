import { truncate } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { gutterOf } from "../change/diff-file.ts";
import { citation, describeMatch, MATCH_LABELS, sideBySide } from "../context/history/describe.ts";
import { blockingFindings, type Finding, placeOf } from "../findings/finding.ts";
import type { LinkedHit } from "../record/run.ts";
import { SEAT_WIDTH } from "../record/seats.ts";
import { backing, describeCounts, labelOf, remarksOn } from "./finding.ts";
import {
  briefHit,
  decidedBy,
  describeSides,
  describeSize,
  describeTokens,
  headline,
  MAX_ROW_LENGTH,
  type Report,
  splitHits,
  stateOf,
} from "./report.ts";
import type { TextLayout } from "./text-layout.ts";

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
/** Where the width of the terminal is not known. */
const EVIDENCE_WIDTH = 96;
const MAX_SKIPPED = 20;
const MAX_RECALLED = 3;

export function toText(report: Report, layout: TextLayout): string {
  const { inFull, inBrief } = splitHits(report.run);
  const fixed = report.fixed.map(
    (one) => `${one.severity} ${placeOf(one)} ${one.title} (${one.id}): ${one.why}`,
  );
  const blocks = [
    header(report, layout),
    ...report.findings.map((finding) => findingBlock(finding, report, layout)),
    ...inFull.map((hit) => hitBlock(hit, layout)),
    layout.list("More hints", inBrief.map(briefHit)),
    layout.list("Fixed", fixed),
    layout.list("Reviewers", reviewerRows(report)),
    layout.list("Skipped", skippedRows(report)),
    layout.list("Notes", report.notes),
    layout.list("Not reviewed", report.gaps),
    ending(report, layout),
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function verdictLines(report: Report, layout: TextLayout): string[] {
  const isEmptyPass = report.run.changedFiles === 0 && report.verdict === "PASS";
  const style = isEmptyPass ? "yellow" : VERDICT_STYLES[report.verdict];
  return layout.hang(`${layout.paint(["bold", style], headline(report))}: ${decidedBy(report)}`);
}

function header(report: Report, layout: TextLayout): string[] {
  const { run, override } = report;
  const { base, head } = describeSides(run);
  const sides = [`base ${base}`, `head ${head}, ${describeSize(run)}`];
  return [
    ...verdictLines(report, layout),
    ...(override === undefined ? [] : layout.hang(printableLine(`Overridden ${override}`))),
    ...sides.flatMap((side) => layout.hang(layout.paint("dim", printableLine(side)))),
  ];
}

/** A long report pushes its start off the screen, so what matters most is said again. */
function ending(report: Report, layout: TextLayout): string[] {
  const worst = blockingFindings(report.findings).slice(0, MAX_RECALLED);
  const facts = [describeCounts(report), `run ${report.run.id}${describeTokens(report)}`];
  return [
    ...worst.map((finding) => layout.oneRow(titleLine(finding, layout))),
    ...verdictLines(report, layout),
    ...layout.hang(layout.paint("dim", facts.filter(Boolean).join("; ")), "", ""),
  ];
}

function titleLine(finding: Finding, layout: TextLayout): string {
  const { severity, title } = finding;
  const tag = layout.paint(["bold", SEVERITY_STYLES[severity]], severity);
  return `${tag} ${printableLine(placeOf(finding))} ${layout.paint("bold", printableLine(title))}`;
}

function findingBlock(finding: Finding, report: Report, layout: TextLayout): string[] {
  const { id, state, title, detail, fix, code } = finding;
  const heading = [
    ...layout.hang(titleLine(finding, layout)),
    ...layout.hang(
      layout.paint("dim", `${id}, ${labelOf(finding)} (${backing(finding, report)})`),
      "  ",
    ),
  ];
  const remarks = remarksOn(finding).flatMap((remark) => layout.paragraph(remark));
  if (state === "dismissed") return [...heading, ...remarks];
  return [
    ...heading,
    ...(detail === undefined || detail === title ? [] : layout.paragraph(detail)),
    ...remarks,
    ...code.flatMap((row) =>
      layout.code(gutterOf(row), truncate(row.text, MAX_ROW_LENGTH), ROW_STYLES[row.sign]),
    ),
    ...(fix === undefined
      ? []
      : layout.paragraph(`Fix:${fix.startsWith("```") ? "\n" : " "}${fix}`)),
  ];
}

function hitBlock(hit: LinkedHit, layout: TextLayout): string[] {
  const style = hit.strength === "strong" ? (["bold", "yellow"] as const) : (["cyan"] as const);
  return [
    ...layout.hang(
      `${layout.paint([...style], MATCH_LABELS[hit.strength])} ${printableLine(placeOf(hit))}`,
    ),
    ...layout.paragraph(describeMatch(hit)),
    ...(hit.link === undefined ? [] : [`  ${printableLine(hit.link)}`]),
    ...evidence(hit, layout),
  ];
}

/** Side by side where both fit, because a cut could take the very word that differs. */
function evidence(hit: LinkedHit, layout: TextLayout): string[] {
  const rows = sideBySide(hit, (layout.width ?? EVIDENCE_WIDTH) - 2);
  if (!rows.some((row) => row.includes("…"))) return rows.map((row) => `  ${row}`);
  const hunk = (lines: string[]) =>
    lines.flatMap((line) => {
      const sign = line.startsWith("-") ? "-" : "+";
      return layout.code(`  ${sign} `, truncate(line.slice(1), MAX_ROW_LENGTH), ROW_STYLES[sign]);
    });
  return [`  ${citation(hit)} did:`, ...hunk(hit.theirs), "  This change does:", ...hunk(hit.ours)];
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
