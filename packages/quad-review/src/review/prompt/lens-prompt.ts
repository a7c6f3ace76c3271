import { truncate } from "@pugi/toolkit/text/format";
import type { Options } from "../../config/options.ts";
import { citation, describeMatch } from "../../context/history/describe.ts";
import type { History, HistoryMatch } from "../../context/history/evidence.ts";
import type { Gathered } from "../../context/past-reviews.ts";
import { riskTest } from "../../context/signals.ts";
import type { PastChange } from "../../record/past-change.ts";
import type { Part } from "./parts.ts";
import type { Prompt } from "./prompt.ts";

export interface LensMaterial extends Gathered {
  history: History;
  options: Options;
}

const MAX_RISKY_LINES = 40;
const MAX_HUNK_LINES = 60;
const MAX_LINE_LENGTH = 300;
/** A row of a part that was added or removed. */
const CHANGED_ROW = /^ *\d* [+-] /;

export function historySections(part: Part, material: LensMaterial): Prompt["sections"] {
  return {
    HISTORY: historySection(part, material),
    "RISKY LINES": riskyLines(part, material.options.riskyPatternRegex).join("\n"),
  };
}

function historySection(part: Part, { pastChanges, history, gitHubProblem }: LensMaterial): string {
  const paths = new Set(part.paths);
  const entries = pastChanges
    .map((past) => ({ ...past, files: past.files.filter((file) => paths.has(file)) }))
    .filter((past) => past.files.length > 0)
    .map((past) =>
      describePast(
        past,
        history.hits.filter(
          (hit) => hit.commit === past.commit || citation(hit) === citation(past),
        ),
      ),
    );
  const limits = [
    history.shallow && "Older history is unavailable: the clone is shallow.",
    history.deadlineReached && "Older history is unavailable: the search ran out of time.",
    gitHubProblem !== undefined && "Review comments are unavailable.",
  ];
  const found = entries.length > 0 ? entries : ["No past change is listed for these files."];
  return [...found, ...limits.filter(Boolean)].join("\n\n");
}

function describePast(past: PastChange, hits: HistoryMatch[]): string {
  const excerpt = (lines: string[]) =>
    lines.slice(0, MAX_HUNK_LINES).map((line) => `    ${truncate(line, MAX_LINE_LENGTH)}`);
  const reversals = hits.flatMap((hit) => [
    `  Found at ${hit.file}:${hit.line} (${hit.strength}): ${describeMatch(hit)}`,
    "  What it did:",
    ...excerpt(hit.theirs),
    "  What this change does:",
    ...excerpt(hit.ours),
  ]);
  return [
    `${citation(past)} (${past.date}): ${past.title}`,
    `  Files: ${past.files.join(", ")}`,
    ...past.comments.map((line) => `  Review comment: ${line}`),
    ...reversals,
  ].join("\n");
}

/** Removed lines count too: many undone fixes add no line at all. */
function riskyLines(part: Part, pattern?: RegExp): string[] {
  const isRisky = riskTest(pattern);
  const found: string[] = [];
  let heading = "";
  for (const row of part.text.split("\n")) {
    if (row.startsWith("=== ")) heading = row;
    const gutter = CHANGED_ROW.exec(row)?.[0];
    if (gutter === undefined || !isRisky(row.slice(gutter.length))) continue;
    if (!found.includes(heading)) found.push(heading);
    found.push(truncate(row, MAX_LINE_LENGTH));
    if (found.length >= MAX_RISKY_LINES) break;
  }
  return found;
}
