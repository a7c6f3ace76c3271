import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { explain, UserError } from "@pugi/toolkit/errors";
import { count } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { readOptions } from "../config/options.ts";
import type { DismissalEvent } from "../helpers/findings/dismissals.ts";
import { openRepository } from "../helpers/git/repository.ts";
import { describeSides, headline } from "../report/report.ts";
import { type JournalEntry, readJournal } from "../store/journal.ts";
import { listRunIds, readRun, type SavedRun } from "../store/runs.ts";

const MAX_RUNS = 50;
const MAX_FAULTS = 5;

/** A whole run can be many megabytes, so no more than this is kept of each. */
type RunSummary = Pick<
  SavedRun,
  "id" | "time" | "verdict" | "override" | "offline" | "base" | "head" | "changedFiles"
>;

export async function log(host: Host): Promise<Outcome> {
  const repository = await openRepository(host.cwd, host.signal);
  const { logDir, overrideLogFile } = await readOptions(host);
  const ids = await listRunIds(repository, logDir);

  const runs: RunSummary[] = [];
  for (const id of ids.slice(0, MAX_RUNS)) {
    try {
      const run = await readRun(repository, logDir, id);
      if (run) runs.push(summarise(run));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      host.note(explain(error));
    }
  }
  const { entries, dismissals, faults } = await readJournal(repository, overrideLogFile);
  const overrides = entries.toReversed();
  for (const fault of faults.slice(0, MAX_FAULTS)) host.note(fault);

  const older =
    ids.length > MAX_RUNS ? [`  and ${ids.length - MAX_RUNS} older ones in ${logDir}`] : [];
  const unreadable =
    faults.length > 0
      ? [`  ${count(faults.length, "line")} of ${overrideLogFile} could not be read`]
      : [];
  const lines = [
    ids.length > 0 ? "Runs" : "No saved runs.",
    ...runRows(runs),
    ...older,
    "",
    overrides.length + faults.length > 0 ? "Overrides" : "No overrides.",
    ...overrides.map(overrideRow),
    ...unreadable,
    ...(dismissals.length > 0 ? ["", "Dismissals"] : []),
    ...dismissals.toReversed().map(dismissalRow),
  ];
  const summaries = runs.map(({ id, time, verdict, override, offline, base, head }) => {
    return { id, time, verdict, overridden: override !== undefined, offline, base, head };
  });
  return {
    status: "ok",
    text: lines.map(printableLine).join("\n"),
    data: { runs: summaries, overrides, dismissals: dismissals.toReversed() },
  };
}

function summarise(run: SavedRun): RunSummary {
  const { id, time, verdict, override, offline, base, head, changedFiles } = run;
  return { id, time, verdict, override, offline, base, head, changedFiles };
}

function runRows(runs: RunSummary[]): string[] {
  const verdictOf = (run: RunSummary) => headline({ ...run, run });
  const width = Math.max(...runs.map((run) => verdictOf(run).length));
  return runs.map(
    (run) => `  ${run.id}  ${verdictOf(run).padEnd(width)}  ${describeSides(run).head}`,
  );
}

function dismissalRow({
  time,
  finding,
  severity,
  title,
  action,
  who,
  reason,
}: DismissalEvent): string {
  const what = action === "undo" ? `reopened by ${who}` : `dismissed by ${who}: ${reason}`;
  return `  ${time.slice(0, 10)}  ${finding} ${severity} "${title}" ${what}`;
}

function overrideRow({
  run,
  verdict,
  tier,
  who,
  via,
  reason = "no reason given",
}: JournalEntry): string {
  return `  ${run}  ${verdict}${tier === "regressed" ? " (undone fix)" : ""} lifted by ${who} (${via}): ${reason}`;
}
