import { printableLine } from "@pugi/host/text/printable";
import type { Hit, PastCommit } from "./evidence.ts";

const SHORT_ID = 10;
const GUTTER = " │ ";
const MAX_ROWS = 12;

/** How reports and the lens name a past commit. */
export function citation({ commit, pr }: Pick<PastCommit, "commit" | "pr">): string {
  return pr === undefined ? commit.slice(0, SHORT_ID) : `PR#${pr}`;
}

/** One sentence of printable plain text. */
export function describeHit(hit: Hit): string {
  const verb = hit.strength === "strong" ? "Undoes" : "May undo";
  const remarks = [`${verb} ${citation(hit)}, "${hit.title}" (${hit.date})`];
  if (hit.declaredRevert) remarks.push("the change says that it is a revert");
  const [test, ...others] = hit.droppedTests;
  if (test) {
    const more = others.length > 0 ? ` and ${others.length} more` : "";
    remarks.push(`it also deletes or skips that commit's test "${test.name}"${more}`);
  }
  return printableLine(`${remarks.join("; ")}.`);
}

/** The past commit's hunk on the left and ours on the right, under a row of headings. */
export function sideBySide(hit: Hit, width: number): string[] {
  const cells = Math.floor((width - GUTTER.length) / 2);
  const left = [citation(hit), ...hit.theirs.slice(0, MAX_ROWS)];
  const right = ["this change", ...hit.ours.slice(0, MAX_ROWS)];
  const fit = (text = "") =>
    printableLine(text.replaceAll("\t", "  ")).slice(0, cells).padEnd(cells);
  return Array.from({ length: Math.max(left.length, right.length) }, (_, row) =>
    (fit(left[row]) + GUTTER + fit(right[row])).trimEnd(),
  );
}
