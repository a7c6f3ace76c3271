import type { FileChange } from "../helpers/git/changes.ts";
import type { Hunk } from "../helpers/git/patch.ts";

/** A changed file as reviewers see it. */
export interface Code {
  path: string;
  /** What happened to the file: `renamed from a.ts, mode 100644 to 100755`. */
  summary: string;
  hunks: Row[][];
}

export interface Row {
  sign: "+" | "-" | " ";
  /** On the new side. A removed row has the number of the line that follows it. */
  line: number;
  text: string;
}

const KINDS: Record<string, string> = { "120000": "symbolic link", "160000": "submodule" };
const ABSENT = "000000";

export function toCode(file: FileChange): Code {
  const hunks = file.hunks.map(toRows);
  // A file that is CRLF throughout reads better without; a mix is something to review.
  const rows = hunks.flat();
  if (rows.every((row) => row.text.endsWith("\r"))) {
    for (const row of rows) row.text = row.text.slice(0, -1);
  }
  return { path: file.path, summary: summarise(file), hunks };
}

function toRows(hunk: Hunk): Row[] {
  const rows: Row[] = [];
  let line = Math.max(1, hunk.newStart);
  for (const raw of hunk.lines) {
    const sign = raw.charAt(0);
    if (sign !== "+" && sign !== "-" && sign !== " ") continue;
    rows.push({ sign, line, text: raw.slice(1) });
    if (sign !== "-") line++;
  }
  return rows;
}

function summarise({ status, oldPath, oldMode, newMode }: FileChange): string {
  const modeChanged = oldMode !== newMode && oldMode !== ABSENT && newMode !== ABSENT;
  const facts = [
    status === "renamed" ? `renamed from ${oldPath}` : status,
    KINDS[newMode],
    modeChanged && `mode ${oldMode} to ${newMode}`,
  ];
  return facts.filter(Boolean).join(", ");
}
