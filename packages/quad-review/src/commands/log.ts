import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { explain, UserError } from "@pugi/host/errors";
import { printableLine } from "@pugi/host/text/printable";
import { openRepository } from "../helpers/git/repository.ts";
import { listRunIds, readRun, type SavedRun } from "../log/store.ts";
import { readOptions } from "../options.ts";
import { type JournalEntry, readJournal } from "../override/journal.ts";
import { describeSides, headline } from "../report/report.ts";

const MAX_RUNS = 50;

export async function log(host: Host): Promise<Outcome> {
  const repository = await openRepository(host.cwd, host.signal);
  const { logDir, overrideLogFile } = await readOptions(host);
  const ids = await listRunIds(repository, logDir);

  const runs: SavedRun[] = [];
  for (const id of ids.slice(0, MAX_RUNS)) {
    try {
      const run = await readRun(repository, logDir, id);
      if (run) runs.push(run);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      host.note(explain(error));
    }
  }
  const overrides = (await readJournal(repository, overrideLogFile)).toReversed();

  const older =
    ids.length > MAX_RUNS ? [`  and ${ids.length - MAX_RUNS} older ones in ${logDir}`] : [];
  const lines = [
    runs.length > 0 ? "Runs" : "No saved runs.",
    ...runRows(runs),
    ...older,
    "",
    overrides.length > 0 ? "Overrides" : "No overrides.",
    ...overrides.map(overrideRow),
  ];
  const summaries = runs.map(({ id, time, verdict, override, offline, base, head }) => {
    return { id, time, verdict, overridden: override !== undefined, offline, base, head };
  });
  return {
    status: "ok",
    text: lines.map(printableLine).join("\n"),
    data: { runs: summaries, overrides },
  };
}

function runRows(runs: SavedRun[]): string[] {
  const verdictOf = (run: SavedRun) => headline({ ...run, run });
  const width = Math.max(...runs.map((run) => verdictOf(run).length));
  return runs.map(
    (run) => `  ${run.id}  ${verdictOf(run).padEnd(width)}  ${describeSides(run).head}`,
  );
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
