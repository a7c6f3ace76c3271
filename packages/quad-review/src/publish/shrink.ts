import { truncate } from "@pugi/toolkit/text/format";
import { isSerious } from "../record/finding.ts";
import type { KnownFinding, Memory } from "../record/memory.ts";

const MAX_OLD_ROWS = 5000;
const MAX_DETAIL_LENGTH = 300;
const MIN_FINDINGS_KEPT = 5;
const MIN_SHARE_KEPT = 1e-4;

/**
 * Ever smaller versions of a memory. Explanations go first, since the threads have them. What saves
 * a second reading goes late, and the worst findings never.
 */
export function* smallerMemories(whole: Memory): Generator<Memory> {
  yield whole;
  const memory = { ...whole, oldRows: whole.oldRows.slice(0, MAX_OLD_ROWS) };
  const brief = memory.findings.map((finding) => shorten(finding, finding.detail));
  const bare = memory.findings.map((finding) => shorten(finding));
  for (const readings of [memory.readings, []]) {
    for (const findings of [memory.findings, brief, bare]) yield { ...memory, findings, readings };
  }

  // Dismissed findings must not crowd out one that stands.
  const dismissed = new Set(memory.dismissals.map(({ finding }) => finding));
  const ranked = [
    ...bare.filter((finding) => isSerious(finding) && !dismissed.has(finding.id)),
    ...bare.filter(({ id }) => dismissed.has(id)),
  ];
  for (let share = 1; share > MIN_SHARE_KEPT; share /= 2) {
    const findings = ranked.slice(0, MIN_FINDINGS_KEPT + ranked.length * share);
    const kept = new Set(findings.map(({ id }) => id));
    yield {
      ...memory,
      findings,
      dismissals: memory.dismissals.filter(({ finding }) => kept.has(finding)),
      readings: [],
      oldRows: memory.oldRows.slice(0, memory.oldRows.length * share),
    };
  }
}

function shorten(finding: KnownFinding, detail?: string): KnownFinding {
  const { title, reports } = finding;
  return {
    ...finding,
    detail: detail && truncate(detail, MAX_DETAIL_LENGTH),
    fix: undefined,
    suggestion: undefined,
    reports: reports.map((report) => ({ ...report, title, detail: undefined })),
  };
}
