import { resolve } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { explain, UsageError, UserError } from "@pugi/toolkit/errors";
import { count } from "@pugi/toolkit/text/format";
import pMap from "p-map";
import { readCasesFile } from "../backtest/cases-file.ts";
import type { Case } from "../backtest/commits.ts";
import { findCases } from "../backtest/find-cases.ts";
import { describeCases, label, planOutcome, resultOutcome } from "../backtest/report.ts";
import type { Attempt } from "../backtest/result.ts";
import { type Backtest, prepareCase, type PreparedCase } from "../backtest/run-case.ts";
import { readSetup, type Setup } from "../change/setup.ts";
import { type BacktestArgs, parseMaxCost } from "../config/flags.ts";
import { formatModel, type ModelName, resolveModel } from "../models/model.ts";
import { addCosts, describeCost, formatUsd } from "../record/cost.ts";
import { chooseSeats, parseModels, type Seat } from "../review/seats.ts";

type Flags = BacktestArgs["flags"];
type Planned = Case & (PreparedCase | { problem: string });

const DEFAULT_COUNT = 20;
const DEFAULT_PARALLEL = 4;
const MAX_NUMBER = 500;

/** Runs the gate on past commits, and scores it against the fixes that came later. */
export async function backtest({ flags }: BacktestArgs, host: Host): Promise<Outcome> {
  const parallel = wholeNumber("--parallel", flags.parallel) ?? DEFAULT_PARALLEL;
  const maxCostUsd = parseMaxCost(flags["max-cost"]) ?? Infinity;
  // The staged change has HEAD for its base, so these are the options that are committed today.
  const setup = await readSetup({ flags: { staged: true }, operands: [] }, host);
  const seats = chooseSeats(flags, setup.options);
  const matcher = chooseMatcher(flags.judge, seats);
  if (!flags["dry-run"]) {
    refuseUnreachable([...seats.flatMap(({ models }) => models), matcher], host);
  }

  const cases = await chooseCases(setup, flags, host);
  const { model, reviewers, triple, fresh } = flags;
  const planned = await plan(cases, {
    setup,
    flags: { model, reviewers, triple, fresh },
    matcher,
    host,
  });
  const pending = planned.flatMap((one) => ("run" in one && !one.saved ? one : []));
  const estimate = addCosts(pending.map((one) => one.estimate));
  const done = planned.filter((one) => "run" in one && one.saved).length;
  const summary = [
    `${describeCases(cases)}${done > 0 ? `, of which ${done} are done already` : ""}.`,
    `Estimate: ${describeCost(estimate)}. Lookups can make it several times that.`,
  ].join(" ");

  if (flags["dry-run"]) return { status: "ok", ...planOutcome(cases, summary, estimate) };
  if (estimate.usd > maxCostUsd) {
    throw new UserError(
      `This backtest would cost about ${formatUsd(estimate.usd)}, past the limit of ${formatUsd(maxCostUsd)}; no model was asked.`,
      "Raise --max-cost, or lower --count.",
    );
  }
  if (flags.yes) host.note(summary);
  else if (pending.length > 0 && !(await confirm(summary, host))) {
    const ending = `${summary} Nothing was sent. Pass --yes to run it.`;
    return { status: "blocked", ...planOutcome(cases, ending, estimate) };
  }

  const attempts = await runAll(planned, { parallel, maxCostUsd }, host);
  return resultOutcome(
    attempts,
    seats.map(({ name }) => name),
    formatModel(matcher),
  );
}

function wholeNumber(flag: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (/^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= MAX_NUMBER) {
    return Number(value);
  }
  throw new UsageError(`${flag} is "${value}".`, `Give a whole number from 1 to ${MAX_NUMBER}.`);
}

/** By default that of the last seat, which is the claude seat's unless the user has moved it. */
function chooseMatcher(name: string | undefined, seats: Seat[]): ModelName {
  const [model, ...more] =
    name === undefined ? (seats.at(-1)?.models.slice(0, 1) ?? []) : parseModels(name);
  if (model && more.length === 0) return model;
  throw new UsageError("--judge takes one model.", "Name it as PROVIDER:ID.");
}

function refuseUnreachable(models: ModelName[], host: Host): void {
  for (const name of models) {
    const model = resolveModel(name, host);
    if (!("problem" in model)) continue;
    throw new UserError(
      `${formatModel(name)} cannot be asked, so the figures would not be those of your gate.`,
      `First ${model.problem}, or choose other seats with --reviewers or \`quad-review init\`.`,
    );
  }
}

async function chooseCases(
  { repository, target }: Setup,
  flags: Flags,
  host: Host,
): Promise<Case[]> {
  const wanted = wholeNumber("--count", flags.count);
  if (flags.cases !== undefined) {
    if (wanted) throw new UsageError("--cases and --count both choose the cases.", "Drop one.");
    return readCasesFile(repository, resolve(host.cwd, flags.cases), (text) => host.note(text));
  }
  const { headCommit } = target;
  const cases = headCommit
    ? await findCases(repository, headCommit, wanted ?? DEFAULT_COUNT, (line) =>
        host.progress(line),
      )
    : [];
  if (cases.length > 0) return cases;
  throw new UserError(
    "No commit was found that a later fix repaired.",
    repository.isShallow
      ? "Run `git fetch --unshallow`, as this clone is shallow."
      : "List bugs that you know of in a file, and pass it with --cases.",
  );
}

function plan(cases: Case[], backtest: Backtest): Promise<Planned[]> {
  async function prepare(one: Case, index: number): Promise<Planned> {
    backtest.host.progress(`Reading case ${index + 1} of ${cases.length}`);
    return {
      ...one,
      ...(await prepareCase(one, backtest).catch((error) => toProblem(error, backtest.host))),
    };
  }
  return pMap(cases, prepare, { concurrency: DEFAULT_PARALLEL });
}

async function confirm(summary: string, { ui }: Host): Promise<boolean> {
  const choices = [
    { label: "No", value: false },
    { label: "Yes, send these commits to the models", value: true },
  ];
  return (await ui?.select(`${summary}\nRun the backtest?`, choices)) === true;
}

function runAll(
  planned: Planned[],
  { parallel, maxCostUsd }: { parallel: number; maxCostUsd: number },
  host: Host,
): Promise<Attempt[]> {
  let finished = 0;
  let spentUsd = 0;

  async function attempt(one: Planned): Promise<Attempt> {
    const { commit, fix } = one;
    if ("problem" in one) return one;
    if (one.saved) return { commit, fix, result: one.saved };
    if (spentUsd > maxCostUsd) return { commit, fix, problem: "The backtest reached --max-cost." };
    try {
      const result = await one.run();
      spentUsd += result.cost.usd + result.matchingCost.usd;
      return { commit, fix, result };
    } catch (error) {
      return { commit, fix, ...toProblem(error, host) };
    }
  }

  async function attemptAndShow(one: Planned): Promise<Attempt> {
    const outcome = await attempt(one);
    const line = `${++finished} of ${count(planned.length, "case")} done, ${formatUsd(spentUsd)} spent: ${label(one.commit)}`;
    // A log shows no progress rows, and a backtest is long enough to need them there too.
    if (host.ui) host.progress(line);
    else host.note(line);
    return outcome;
  }

  host.progress(`Reviewing ${count(planned.length, "case")}, ${parallel} at a time`);
  return pMap(planned, attemptAndShow, { concurrency: parallel });
}

/** One case that cannot be reviewed, such as one that is too large, does not end the others. */
function toProblem(error: unknown, host: Host): { problem: string } {
  host.signal.throwIfAborted();
  if (!(error instanceof UserError)) throw error;
  return { problem: explain(error).trim() };
}
