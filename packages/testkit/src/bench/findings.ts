import { readFileSync } from "node:fs";
import type { TestRepository } from "../repository.ts";

export const FINDING_TITLE = "Unchecked";

const FINDINGS_PER_FILE = 10;

/** What the gate would leave for other plugins, had it objected to each file's first ten lines with this text. */
export function gateFindings(repository: TestRepository, paths: string[], flaw: string) {
  const findings = paths.flatMap((file) => {
    const lines = readFileSync(repository.path(file), "utf8").split("\n");
    const rows = lines.map((text, index) => ({ sign: "+" as const, line: index + 1, text }));
    const flawed = rows.filter(({ text }) => text.includes(flaw)).slice(0, FINDINGS_PER_FILE);
    return flawed.map(({ line }) => ({
      id: `${file}:${line}`,
      severity: "P1" as const,
      state: "new" as const,
      title: FINDING_TITLE,
      backing: "2 of 6 models",
      remarks: [],
      file,
      line,
      code: rows.slice(line - 2, line + 1),
      row: 1,
      codeDigest: "digest",
    }));
  });
  return { run: "run", time: new Date().toISOString(), verdict: "BLOCK", findings, fixed: [] };
}
