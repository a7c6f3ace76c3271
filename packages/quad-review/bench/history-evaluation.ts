// How well the history search finds undone fixes, and how often it alarms on ordinary commits.
//
//   node packages/quad-review/bench/history-evaluation.ts [--fixes 80] [--only rates|times] CLONE...
//
// Each clone is only read. The cases are made from its own history, in the same way on every run;
// docs/history.md describes them. Each clone gets a column, and all of them together one more.

import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { percentile } from "@pugi/testkit/bench/measure";
import { type Evaluation, evaluate, type Timing, type Trial } from "./history/evaluate.ts";
import { FLOORS } from "./history/floors.ts";
import { withWorkbench } from "./history/workbench.ts";

const RATES: [kind: string, label: string][] = [
  ["exact", "Exact reversal of a fix"],
  ["reindented", "and the file re-indented"],
  ["rewrapped", "and the file re-wrapped"],
  ["renamed", "and the file renamed"],
  ["embedded", "inside a real commit to the same file"],
  ["stale", "File overwritten by its copy from before the fix"],
  ["shifted", "Reversal after nearby lines changed"],
  ["drifted", "Reversal after the fix's own lines changed"],
  ["partial", "Only the largest hunk undone"],
  ["reworded", "A name changed in each restored line"],
  ["declaredFix", "Real revert of a fix"],
  ["declaredOther", "Real revert of another commit"],
  ["ordinary", "Alarms on ordinary commits"],
  ["ordinaryCode", "on those that change program source"],
];
const TIMES: [kind: Timing["kind"], label: string][] = [
  ["used", "Search of a real diff in ms, median / p95"],
  ["repeat", "of the same diff again"],
  ["none", "with an empty cache"],
  ["list", FLOORS.list.label],
  ["print", FLOORS.print.label],
];

const { values, positionals: clones } = parseArgs({
  options: { fixes: { type: "string", default: "80" }, only: { type: "string" } },
  allowPositionals: true,
});
const { only } = values;
const fixes = Number(values.fixes);
if (clones.length === 0 || !(fixes > 0)) {
  console.error("Usage: history-evaluation.ts [--fixes NUMBER] [--only rates|times] CLONE...");
  process.exit(2);
}

const columns: [name: string, Evaluation][] = [];
for (const clone of clones) {
  console.error(`Evaluating ${clone}`);
  const evaluation = await withWorkbench(clone, (repository) =>
    evaluate(repository, { fixes, only }),
  );
  columns.push([basename(resolve(clone)), evaluation]);
}
if (columns.length > 1) columns.push(["All", pooled(columns.map(([, evaluation]) => evaluation))]);

printRow(
  "% strong / % strong or hint (cases)",
  columns.map(([name]) => name),
);
printRow(
  "---",
  columns.map(() => "---"),
);
for (const [kind, label] of only === "times" ? [] : RATES) {
  printRow(
    label,
    columns.map(([, { trials }]) => rates(trials.filter((trial) => trial.kind === kind))),
  );
}
for (const [kind, label] of only === "rates" ? [] : TIMES) {
  printRow(
    label,
    columns.map(([, { timings }]) => spread(timings.filter((timing) => timing.kind === kind))),
  );
}

function pooled(evaluations: Evaluation[]): Evaluation {
  return {
    trials: evaluations.flatMap(({ trials }) => trials),
    timings: evaluations.flatMap(({ timings }) => timings),
  };
}

function rates(trials: Trial[]): string {
  if (trials.length === 0) return "none";
  const percent = (some: Trial[]) =>
    ((100 * some.length) / trials.length).toFixed(trials.length > 500 ? 2 : 0);
  const found = trials.filter(({ strength }) => strength !== undefined);
  const strong = found.filter(({ strength }) => strength === "strong");
  return `${percent(strong)} / ${percent(found)} (${trials.length})`;
}

function spread(timings: Timing[]): string {
  const times = timings.map(({ ms }) => ms);
  return [50, 95].map((rank) => Math.round(percentile(times, rank))).join(" / ");
}

function printRow(label: string, cells: string[]): void {
  console.log(`| ${[label, ...cells].join(" | ")} |`);
}
