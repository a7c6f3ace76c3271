// No form of this report quotes code: old commits hold old secrets, and a scan ends up in a log.

import { wrapWords } from "@pugi/toolkit/terminal/row";
import { count } from "@pugi/toolkit/text/format";
import { escapeMarkdown, inlineCode } from "@pugi/toolkit/text/markdown";
import { printableLine } from "@pugi/toolkit/text/printable";
import { citation, describeMatch } from "../context/history/describe.ts";
import type { HistoryMatch } from "../context/history/evidence.ts";
import type { LogEntry } from "../context/history/log/entry.ts";
import { placeOf } from "../findings/finding.ts";
import { TextLayout } from "./text-layout.ts";

export interface Scan {
  commits: number;
  shallow: boolean;
  /** Newest first. */
  flagged: Flagged[];
}

export interface Flagged {
  entry: LogEntry;
  link?: string;
  /** Best first. */
  hits: (HistoryMatch & { link?: string })[];
}

const WIDTH = 100;
const INDENT = " ".repeat(9);
const EVIDENCE = "quad-review --offline --commit ID";
const SHALLOW =
  "This clone is shallow, so older fixes went unseen. `git fetch --unshallow` gets them.";

export function scanText(scan: Scan, color: boolean): string {
  const layout = new TextLayout({ color });
  const entries = scan.flagged.map(({ entry, hits }) => {
    const heading = `${citation({ commit: entry.commit })} ${entry.date} ${printableLine(entry.title)}`;
    const rows = hits.flatMap((match) => {
      const tag = layout.paint(
        match.strength === "strong" ? "yellow" : "cyan",
        match.strength.padEnd(6),
      );
      const sentence = wrapWords(describeMatch(match), WIDTH - INDENT.length);
      return [`  ${tag} ${printableLine(placeOf(match))}`, ...sentence.map((row) => INDENT + row)];
    });
    return [layout.paint("bold", heading), ...rows].join("\n");
  });
  return [...entries, closing(scan).join("\n")].join("\n\n");
}

export function scanMarkdown(scan: Scan): string {
  const rows = scan.flagged.flatMap(({ entry, link, hits }) => [
    `- ${inlineCode(citation({ commit: entry.commit }))} ${entry.date} ${escapeMarkdown(entry.title)}${autolink(link)}`,
    ...hits.map(
      (match) =>
        `  - **${match.strength}** ${inlineCode(placeOf(match))} ${escapeMarkdown(describeMatch(match))}${autolink(match.link)}`,
    ),
  ]);
  return ["## quad-review scan", ...closing(scan), rows.join("\n")].join("\n\n").trimEnd();
}

export function scanData(scan: Scan): object {
  const flagged = scan.flagged.map(({ entry: { commit, pr, title, date }, link, hits }) => {
    const history = hits.map(({ theirs: _theirs, ours: _ours, ...match }) => match);
    return { commit, pr, title, date, link, history };
  });
  return { commits: scan.commits, shallow: scan.shallow, ...countByStrength(scan), flagged };
}

/** How many commits have a strong match, and how many have only hints. */
function countByStrength({ flagged }: Scan): { strong: number; hint: number } {
  const strong = flagged.filter(({ hits }) => hits[0]?.strength === "strong").length;
  return { strong, hint: flagged.length - strong };
}

function closing(scan: Scan): string[] {
  const { strong, hint } = countByStrength(scan);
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
