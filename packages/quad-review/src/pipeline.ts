import type { Host } from "@pugi/host/contract/host";
import { changeNotes } from "./change/notes.ts";
import type { Target } from "./change/target.ts";
import { gatherContext } from "./context/context.ts";
import type { HistoryMatch } from "./context/history/evidence.ts";
import { seatedCheckers } from "./cross-check/checkers.ts";
import { crossCheck, findingsToCheck } from "./cross-check/cross-check.ts";
import { readingsOf } from "./findings/carry-over.ts";
import { codeWithFindings, collectFindings } from "./findings/collect.ts";
import { oldRowsAfter, verifyFixes } from "./findings/fixes.ts";
import { planSeat } from "./findings/plan.ts";
import { isCi } from "./forge/ci.ts";
import type { Forge } from "./forge/contract/forge.ts";
import { newRunId } from "./helpers/runs/ids.ts";
import { type ModelName, resolveModel } from "./models/model.ts";
import type { PastChange } from "./record/past-change.ts";
import type { LinkedHit, Run } from "./record/run.ts";
import type { ReviewRequest } from "./request.ts";
import { createAskContext } from "./review/ask.ts";
import { refuseIfTooDear } from "./review/estimate.ts";
import { askSeat, type PanelContext } from "./review/panel.ts";
import { toQuestions } from "./review/requests.ts";
import { canBeAsked } from "./review/seats.ts";

/** Returns the record, from which `judge` derives the verdict. It writes to the caches alone. */
export async function runPipeline(request: ReviewRequest, host: Host): Promise<Run> {
  const { setup, change, cache, seats, maxCostUsd, earlier } = request;
  const asking = {
    ...createAskContext({ ...setup.options, maxCostUsd }, cache, host.signal),
    host,
  };

  const run = await review(request, asking);
  const { findings } = collectFindings(run);
  const doubted = setup.options.crossCheck ? findingsToCheck(findings) : [];
  const checkers = seatedCheckers(seats, run.seats, host);
  const crossChecks = await crossCheck(doubted, checkers, request, asking);
  return {
    ...run,
    crossChecks: await change.redactor.clean(crossChecks),
    oldRows: oldRowsAfter(findings, earlier.memory.oldRows, change.code),
  };
}

/** One round of model calls, about whatever each seat has not read before. */
async function review(request: ReviewRequest, asking: PanelContext): Promise<Run> {
  const { setup, change, tree, seats, earlier, before } = request;
  const { host } = asking;

  const needsForge = seats.some(
    (seat) => seat.context.includes("history") && canBeAsked(seat, host),
  );
  const context = gatherContext({ ...request, forge: needsForge ? setup.forge : undefined }, host);
  const contextTokens = async (name: ModelName) => {
    const model = resolveModel(name, host);
    return "problem" in model ? undefined : asking.pool.contextTokens(model);
  };
  const material = { ...request, context, contextTokens };
  const plans = await Promise.all(seats.map((seat) => planSeat(seat, material, before, host)));
  const batches = plans.map(({ seat, requests }) => ({
    ...seat,
    questions: toQuestions(seat, requests),
  }));
  await refuseIfTooDear(batches, asking, host);

  const reviewing = plans.map(async ({ seat, requests, carried, digests }) => {
    const record = await change.redactor.clean(await askSeat(seat, requests, asking));
    return { record, readings: [...carried, ...readingsOf(record, digests)] };
  });
  const [results, { recent: _, ...history }, { pastChanges, gitHubProblem }, notes] =
    await Promise.all([
      tree.preloadDuring(Promise.all(reviewing)),
      context.history,
      context.pastReviews,
      changeNotes(request),
    ]);
  if (gitHubProblem !== undefined) {
    notes.push(
      `Review comments from GitHub are unavailable, so the lens used local history alone. ${gitHubProblem}`,
    );
  }

  const records = results.map(({ record }) => record);
  const ofOtherSeats = before.readings.filter(
    ({ seat }) => !seats.some(({ name }) => name === seat),
  );
  return {
    ...describeRun(request),
    seats: records,
    code: codeWithFindings(records, change.code),
    history: {
      ...history,
      hits: history.hits.map((hit) => withLink(hit, pastChanges, setup.forge)),
    },
    pastChanges,
    fixes: verifyFixes(records, change.code, earlier.memory.oldRows),
    crossChecks: [],
    readings: [...ofOtherSeats, ...results.flatMap(({ readings }) => readings)],
    oldRows: [],
    notes: [...earlier.notes, ...notes],
  };
}

/** The part of the record that no model has a hand in. */
function describeRun({ setup, change, flags, maxCostUsd, earlier, before }: ReviewRequest) {
  const time = new Date();
  return {
    id: newRunId(time),
    time: time.toISOString(),
    ...sidesOf(setup.target),
    offline: flags.offline === true,
    ci: isCi(),
    allowEmpty: flags["allow-empty"] === true,
    failOnWarn: flags["fail-on"] === "warn",
    advisory: flags["fail-on"] === "never",
    maxCostUsd,
    changedFiles: change.code.length + change.skipped.length,
    skipped: change.skipped,
    newSecrets: change.newSecrets,
    earlier: before.findings,
    dismissals: earlier.dismissals,
    gaps: earlier.gaps,
  };
}

export function sidesOf(target: Target): Pick<Run, "base" | "head"> {
  return {
    base: { commit: target.base, name: target.baseName },
    head: { commit: target.headCommit, name: target.headName },
  };
}

/** GitHub knows the pull request of a commit whose title does not name one. */
function withLink(hit: HistoryMatch, pastChanges: PastChange[], forge: Forge): LinkedHit {
  const pr = hit.pr ?? pastChanges.find(({ commit }) => commit === hit.commit)?.pr;
  return { ...hit, pr, link: forge.link({ commit: hit.commit, pr }) };
}
