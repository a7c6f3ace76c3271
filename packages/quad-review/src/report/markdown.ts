import { inlineCode } from "@pugi/toolkit/text/markdown";
import { citation, describeMatch, MATCH_LABELS } from "../context/history/describe.ts";
import { type Finding, placeOf } from "../findings/finding.ts";
import type { LinkedHit } from "../record/run.ts";
import { backing, labelOf, remarksOn } from "./finding.ts";
import { codeBlock, prose, proseLine } from "./prose.ts";
import {
  briefHit,
  codeRow,
  decidedBy,
  stateOf,
  describeSides,
  describeSize,
  describeTokens,
  headline,
  type Report,
  splitHits,
} from "./report.ts";

const MAX_HUNK_LINES = 20;

export function toMarkdown(report: Report): string {
  const { run, override } = report;
  const { base, head } = describeSides(run);
  const fixed = report.fixed.map(
    (one) =>
      `- **${one.severity}** ${inlineCode(placeOf(one))} ${proseLine(`${one.title}: ${one.why}`)}`,
  );
  const skipped = run.skipped.map(({ path, reason }) => `- ${inlineCode(path)}: ${reason}`);
  const { inFull, inBrief } = splitHits(run);
  const blocks = [
    `## quad-review: ${headline(report)}`,
    `**Why:** ${proseLine(decidedBy(report))}.`,
    override !== undefined && `**Overridden** ${proseLine(override)}`,
    proseLine(`Base ${base}, head ${head}, ${describeSize(run)}.`),
    section("Not reviewed", bullets(report.gaps)),
    section(
      "Findings",
      report.findings.map((finding) => findingBlock(finding, report)).join("\n\n"),
    ),
    section("Fixed", fixed.join("\n")),
    section("History", inFull.map(hitBlock).join("\n\n")),
    section("More hints", bullets(inBrief.map(briefHit))),
    section(
      "Reviewers",
      reviewerRows(report)
        .map((row) => `- ${row}`)
        .join("\n"),
    ),
    section("Skipped", skipped.join("\n")),
    section("Notes", bullets(report.notes)),
    `**${headline(report)}** in run ${inlineCode(run.id)}${describeTokens(report)}.`,
  ];
  return blocks.filter(Boolean).join("\n\n");
}

export function findingBlock(finding: Finding, report: Report): string {
  const { id, severity, title } = finding;
  const blocks = [
    `**${severity}** ${inlineCode(placeOf(finding))} ${proseLine(title)}`,
    `${inlineCode(id)}, ${labelOf(finding)} (${backing(finding, report)})`,
    findingBody(finding),
  ];
  return blocks.filter(Boolean).join("\n\n");
}

/** What follows its title. */
export function findingBody(finding: Finding): string {
  const { title, detail, code, fix } = finding;
  const blocks = [
    detail !== undefined && detail !== title && prose(detail),
    bullets(remarksOn(finding)),
    code.length > 0 && codeBlock(code.map(codeRow).join("\n")),
    fix !== undefined && `**Fix**\n\n${prose(fix)}`,
  ];
  return blocks.filter(Boolean).join("\n\n");
}

export function hitBlock(hit: LinkedHit): string {
  const hunk = (lines: string[]) => codeBlock(lines.slice(0, MAX_HUNK_LINES).join("\n"), "diff");
  const link = hit.link === undefined ? "" : ` <${hit.link}>`;
  return [
    `**${MATCH_LABELS[hit.strength]}** ${inlineCode(placeOf(hit))} ${proseLine(describeMatch(hit))}${link}`,
    `${citation(hit)} did:\n\n${hunk(hit.theirs)}`,
    `This change does:\n\n${hunk(hit.ours)}`,
  ].join("\n\n");
}

export function reviewerRows({ reviewers }: Report): string[] {
  return reviewers.map((reviewer) => {
    const { seat, model, problem } = reviewer;
    const state = problem === undefined ? stateOf(reviewer) : `${stateOf(reviewer)}, ${problem}`;
    return `**${seat}** ${inlineCode(model)}: ${proseLine(state)}`;
  });
}

function section(heading: string, body: string): string {
  return body === "" ? "" : `### ${heading}\n\n${body}`;
}

function bullets(lines: string[]): string {
  return lines.map((line) => `- ${proseLine(line)}`).join("\n");
}
