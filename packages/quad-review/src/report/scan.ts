// No form of this report quotes code: old commits hold old secrets, and a scan ends up in a log.

import { wrapWords } from "@pugi/toolkit/terminal/row";
import { count } from "@pugi/toolkit/text/format";
import { escapeMarkdown, inlineCode } from "@pugi/toolkit/text/markdown";
import { printableLine } from "@pugi/toolkit/text/printable";
import { citation, describeHit } from "../context/history/describe.ts";
import type { Hit } from "../context/history/evidence.ts";
import type { Step } from "../context/history/past/timeline.ts";
import { placeOf } from "../findings/finding.ts";
import { painter } from "./paint.ts";

export interface Scan {
  commits: number;
  shallow: boolean;
  /** Newest first. */
  flagged: Flagged[];
}

export interface Flagged {
  step: Step;
  link?: string;
  /** Best first. */
  hits: (Hit & { link?: string })[];
}

const WIDTH = 100;
const INDENT = " ".repeat(9);
const EVIDENCE = "quad-review --offline --commit ID";
const SHALLOW =
  "This clone is shallow, so older fixes went unseen. `git fetch --unshallow` gets them.";

export function scanText(scan: Scan, color: boolean): string {
  const paint = painter(color);
  const entries = scan.flagged.map(({ step, hits }) => {
    const heading = `${citation({ commit: step.commit })} ${step.date} ${printableLine(step.title)}`;
    const rows = hits.flatMap((hit) => {
      const tag = paint(hit.strength === "strong" ? "yellow" : "cyan", hit.strength.padEnd(6));
      const sentence = wrapWords(describeHit(hit), WIDTH - INDENT.length);
      return [`  ${tag} ${printableLine(placeOf(hit))}`, ...sentence.map((row) => INDENT + row)];
    });
    return [paint("bold", heading), ...rows].join("\n");
  });
  return [...entries, closing(scan).join("\n")].join("\n\n");
}

export function scanMarkdown(scan: Scan): string {
  const rows = scan.flagged.flatMap(({ step, link, hits }) => [
    `- ${inlineCode(citation({ commit: step.commit }))} ${step.date} ${escapeMarkdown(step.title)}${autolink(link)}`,
    ...hits.map(
      (hit) =>
        `  - **${hit.strength}** ${inlineCode(placeOf(hit))} ${escapeMarkdown(describeHit(hit))}${autolink(hit.link)}`,
    ),
  ]);
  return ["## quad-review scan", ...closing(scan), rows.join("\n")].join("\n\n").trimEnd();
}

export function scanData(scan: Scan): object {
  const flagged = scan.flagged.map(({ step: { commit, pr, title, date }, link, hits }) => {
    const history = hits.map(({ theirs: _theirs, ours: _ours, ...hit }) => hit);
    return { commit, pr, title, date, link, history };
  });
  return { commits: scan.commits, shallow: scan.shallow, ...tally(scan), flagged };
}

/** How many commits have a strong hit, and how many have only hints. */
function tally({ flagged }: Scan): { strong: number; hint: number } {
  const strong = flagged.filter(({ hits }) => hits[0]?.strength === "strong").length;
  return { strong, hint: flagged.length - strong };
}

function closing(scan: Scan): string[] {
  const { strong, hint } = tally(scan);
  const scanned = `Scanned ${count(scan.commits, "commit")}`;
  const summary =
    scan.flagged.length === 0
      ? [`${scanned}: none undoes an earlier one.`]
      : [
          `${scanned}: ${strong} would have had a warning, and ${hint} only a hint.`,
          `\`${EVIDENCE}\` shows the evidence for one.`,
        ];
  return scan.shallow ? [...summary, SHALLOW] : summary;
}

function autolink(link: string | undefined): string {
  return link === undefined ? "" : ` <${link}>`;
}
