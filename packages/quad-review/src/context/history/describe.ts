import { fit } from "@pugi/toolkit/terminal/row";
import { printableLine } from "@pugi/toolkit/text/printable";
import type { HistoryMatch, PastCommit } from "./evidence.ts";

const SHORT_ID = 10;
const GUTTER = " │ ";

export const MATCH_LABELS = { strong: "UNDONE FIX", hint: "HINT" };

/** How reports and the lens name a past commit. */
export function citation({ commit, pr }: Pick<PastCommit, "commit" | "pr">): string {
  return pr === undefined ? commit.slice(0, SHORT_ID) : `PR#${pr}`;
}

/** One sentence of printable plain text. */
export function describeMatch(match: HistoryMatch): string {
  // A commit that is not titled as a fix is reported only when it is undone exactly.
  const verb = match.strength === "hint" && match.titledAsFix ? "May undo" : "Undoes";
  const remarks = [`${verb} ${citation(match)}, "${match.title}" (${match.date})`];
  if (match.declaredRevert) remarks.push("the change says that it is a revert");
  const [test, ...others] = match.droppedTests;
  if (test) {
    const more = others.length > 0 ? ` and ${others.length} more` : "";
    remarks.push(`it also deletes or skips that commit's test "${test.name}"${more}`);
  }
  return printableLine(`${remarks.join("; ")}.`);
}

/** The past commit's hunk on the left and ours on the right, in rows of at most `width` cells. */
export function sideBySide(match: HistoryMatch, width: number): string[] {
  const left = [citation(match), ...dedent(match.theirs)];
  const right = ["this change", ...dedent(match.ours)];
  const longest = Math.max(...left.map((line) => line.length));
  const leftWidth = Math.min(longest, Math.floor((width - GUTTER.length) / 2));
  const rightWidth = width - GUTTER.length - leftWidth;
  return Array.from({ length: Math.max(left.length, right.length) }, (_, row) => {
    const cells = [fit(left[row] ?? "", leftWidth, "…"), fit(right[row] ?? "", rightWidth, "…")];
    return cells.join(GUTTER).trimEnd();
  });
}

/** Half a row is too narrow to spend on indentation that every line has. */
function dedent(lines: string[]): string[] {
  const texts = lines.map((line) => printableLine(line.slice(1).replaceAll("\t", "  ")));
  const indent = Math.min(...texts.map((text) => text.search(/\S/)).filter((at) => at >= 0));
  return lines.map((line, index) => `${line.charAt(0)} ${texts[index]?.slice(indent)}`);
}
