// The gate's latest findings, placed on the lines of an input.

import { fileAt, isUncommitted } from "../change/files.ts";
import type { CodeLocation, Input } from "../change/input.ts";
import { openBranch } from "../helpers/findings/branch.ts";
import type { SharedFinding } from "../helpers/findings/format.ts";
import { readLatestFindings } from "../helpers/findings/latest.ts";
import { locateFinding } from "../helpers/findings/locate.ts";
import type { Repository } from "../helpers/git/repository.ts";
import type { Contents } from "../source/contents.ts";

export interface Finding extends Omit<SharedFinding, "code" | "row"> {
  /** Absent for one on the change as a whole. */
  place?: CodeLocation;
  /** Its line has changed since the gate ran. */
  isOutdated?: boolean;
}

interface Origin {
  repository: Repository | undefined;
  contents: Contents;
  /** The branch that the input was read from. By default, the one that is checked out. */
  branch?: string;
}

export async function findingsIn(input: Input, origin: Origin): Promise<Finding[]> {
  const { repository, contents, branch } = origin;
  if (!repository || input.kind === "paste") return [];
  const latest = await readLatestFindings(await openBranch(repository, branch || undefined));
  // A commit, or a pull request of the same name, may be other work than the gate reviewed.
  const isReviewedWork = isUncommitted(input) || (input.kind === "range" && branch !== "");

  const placed: Finding[] = [];
  for (const { code, row, ...finding } of latest?.findings ?? []) {
    const file = finding.file === undefined ? undefined : fileAt(input, finding.file);
    if (!file) {
      if (isReviewedWork && finding.file === undefined) placed.push(finding);
      continue;
    }
    const own = row === undefined ? undefined : code[row];
    const lines = own ? await contents.linesOfSide(file, own.sign === "-" ? "old" : "new") : [];
    const found = locateFinding({ code, row }, lines);
    if (found) {
      const { side, line } = found;
      const place = { path: file.path, lines: { side, start: line, end: line } };
      placed.push({ ...finding, place });
    } else if (isReviewedWork) {
      placed.push({ ...finding, place: { path: file.path }, isOutdated: own !== undefined });
    }
  }
  return placed;
}
