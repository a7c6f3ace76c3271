import { truncate } from "@pugi/toolkit/text/format";
import { inlineCode } from "@pugi/toolkit/text/markdown";
import { isRefuted, placeOf } from "../findings/finding.ts";
import type { CiJob } from "../forge/contract/forge.ts";
import type { Thread } from "../forge/contract/pull-request.ts";
import type { FindingRecord } from "../record/finding.ts";
import { reviewerRows } from "../report/markdown.ts";
import { proseLine } from "../report/prose.ts";
import { briefHit, decidedBy, describeTokens, headline, type Report } from "../report/report.ts";
import { undoneFixes } from "../verdict/judge.ts";
import { tierNeeded } from "../verdict/override/override.ts";
import { CONFIRMATION } from "./commands.ts";

export interface SummaryFacts {
  report: Report;
  jobName: string;
  job?: CiJob;
  /** Where each finding is shown in full, by its id. */
  posted: Map<string, Thread>;
  /** Overrides, and interference with our comments. */
  record: string[];
}

const MAX_LENGTH = 24_000;
const MAX_ROWS = 20;
const MAX_ROW_LENGTH = 400;

/** The one comment that a job keeps up to date. The findings themselves are in their threads. */
export function toSummary(facts: SummaryFacts): string {
  let summary = render(facts, MAX_ROWS);
  for (let rows = MAX_ROWS >> 1; summary.length > MAX_LENGTH && rows > 0; rows >>= 1) {
    summary = render(facts, rows);
  }
  return summary;
}

function render({ report, jobName, job, posted, record }: SummaryFacts, maxRows: number): string {
  const { run, findings, closed, override } = report;
  function list(heading: string, rows: string[]): string {
    const more =
      rows.length > maxRows ? [`and ${rows.length - maxRows} more, in the job's log`] : [];
    const bullets = [...rows.slice(0, maxRows), ...more].map((row) => `- ${row}`);
    return rows.length === 0 ? "" : `**${heading}**\n\n${bullets.join("\n")}`;
  }
  function row(finding: FindingRecord): string {
    const place = inlineCode(truncate(placeOf(finding), MAX_ROW_LENGTH));
    const url = posted.get(finding.id)?.comments[0].url;
    const where = url === undefined ? `${place} (id ${finding.id})` : `[${place}](${url})`;
    return `**${finding.severity}** ${where} ${line(finding.title)}`;
  }

  const standing = findings.filter((finding) => !finding.dismissal && !isRefuted(finding));
  const dismissed = findings.flatMap(({ dismissal, ...finding }) => {
    return dismissal ? `${row(finding)}. By ${line(`${dismissal.who}: ${dismissal.reason}`)}` : [];
  });
  const details = [
    list(
      "Refuted by other models",
      findings.filter((one) => !one.dismissal && isRefuted(one)).map(row),
    ),
    list("Reviewers", reviewerRows(report)),
    list(
      "Skipped",
      run.skipped.map(({ path, reason }) => line(`${path}: ${reason}`)),
    ),
  ];
  const log = job?.url === undefined ? "" : ` [The job's log](${job.url}) has the whole report.`;
  const isAdvice = override === undefined && report.verdict !== "PASS";
  const next =
    nextStep(report) ?? (isAdvice ? "Have a look. This does not stop the merge." : undefined);
  const blocks = [
    `## quad-review: ${headline(report)}`,
    `**Why:** ${line(decidedBy(report))}.`,
    override !== undefined && `**Overridden** ${line(override)}`,
    list("Not reviewed", report.gaps.map(line)),
    list("New", standing.filter(({ state }) => state === "new").map(row)),
    list("Still open", standing.filter(({ state }) => state === "open").map(row)),
    list("Dismissed", dismissed),
    list("Fixed", closed.filter(({ fixed }) => !fixed?.isOnBase).map(row)),
    list(
      "Undoes a past fix",
      undoneFixes(report).map((hit) => line(briefHit(hit)) + (hit.link ? ` <${hit.link}>` : "")),
    ),
    list("On record", record.map(line)),
    list("Notes", report.notes.map(line)),
    next !== undefined && `**Next:** ${next}`,
    `<details><summary>Reviewers and skipped files</summary>\n\n${details.filter(Boolean).join("\n\n")}\n\n</details>`,
    `<sub>${jobName && `${line(jobName)}: `}${run.head.commit?.slice(0, 7)}${describeTokens(report)}.${log}</sub>`,
  ];
  return blocks.filter(Boolean).join("\n\n");
}

function line(text: string): string {
  return proseLine(truncate(text, MAX_ROW_LENGTH));
}

/** What a person can do about a verdict that stops the merge. */
export function nextStep(report: Report): string | undefined {
  const tier = tierNeeded(report);
  if (tier === undefined || report.override !== undefined) return undefined;

  const words = tier === "regressed" ? `${CONFIRMATION} REASON` : "REASON";
  const breakGlass = `comment \`/quad-review break-glass ${words}\` to let this commit through`;
  const dismiss = `reply \`/quad-review dismiss ${words}\` in the thread of a wrong finding`;
  const [remedy, commands] =
    report.verdict === "INCOMPLETE"
      ? ["See to what was not reviewed, and run the job again.", breakGlass]
      : ["Push a fix.", `${dismiss}, or ${breakGlass}`];
  return `${remedy} Or someone with write access can ${commands}, and then run the job again.`;
}
