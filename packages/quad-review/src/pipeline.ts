import type { Host } from "@pugi/host/contract/host";
import { readChange } from "./change/change.ts";
import { changeNotes } from "./change/notes.ts";
import type { Setup } from "./change/setup.ts";
import type { Target } from "./change/target.ts";
import { type ReviewedTree, reviewedTree } from "./change/tree.ts";
import { type GateArgs, parseMaxCost } from "./config/flags.ts";
import { type Briefing, readBriefing } from "./context/briefing.ts";
import { gatherContext } from "./context/context.ts";
import type { HistoryMatch } from "./context/history/evidence.ts";
import { codeWithFindings } from "./findings/collect.ts";
import { isCi } from "./forge/ci.ts";
import type { Forge } from "./forge/contract/forge.ts";
import { newRunId } from "./helpers/runs/ids.ts";
import { type ModelName, resolveModel } from "./models/model.ts";
import type { PastChange } from "./record/past-change.ts";
import type { LinkedHit, Run } from "./record/run.ts";
import { createAskContext } from "./review/ask.ts";
import { refuseIfTooDear } from "./review/estimate.ts";
import { askSeat } from "./review/panel.ts";
import { planRequests, toQuestions } from "./review/requests.ts";
import { canBeAsked, chooseSeats, type Seat } from "./review/seats.ts";
import { type Cache, openCache } from "./store/cache.ts";

export interface ReviewRequest extends Briefing {
  setup: Setup;
  tree: ReviewedTree;
  cache: Cache;
  /** None when offline. */
  seats: Seat[];
  flags: GateArgs["flags"];
  maxCostUsd: number;
}

/** Offline no model is paid, so only memory sets a limit. */
const MAX_OFFLINE_BYTES = 32_000_000;

/** Reads the change and chooses who reviews it. Nothing is sent yet. */
export async function readRequest(
  setup: Setup,
  flags: GateArgs["flags"],
  host: Host,
): Promise<ReviewRequest> {
  const seats = chooseSeats(flags, setup.options);
  const maxCostUsd = parseMaxCost(flags["max-cost"]) ?? setup.options.maxCostUsd;
  const cache = openCache("results", { fresh: flags.fresh, note: (text) => host.note(text) });
  const maxBytes = Math.max(setup.options.maxTotalBytes, flags.offline ? MAX_OFFLINE_BYTES : 0);
  const briefing = await readBriefing(setup, await readChange(setup, maxBytes), flags, host);
  const tree = reviewedTree(setup, briefing.change);
  return { ...briefing, setup, tree, cache, flags, maxCostUsd, seats: flags.offline ? [] : seats };
}

/** Returns the record, from which `judge` derives the verdict. It writes to the caches alone. */
export async function runPipeline(request: ReviewRequest, host: Host): Promise<Run> {
  const { setup, change, cache, seats, flags } = request;
  const { options, forge, target } = setup;

  const needsForge = seats.some((seat) => {
    return seat.context.includes("history") && canBeAsked(seat, host);
  });
  const context = gatherContext({ ...request, forge: needsForge ? forge : undefined }, host);

  const { maxCostUsd } = request;
  const asking = { ...createAskContext({ ...options, maxCostUsd }, cache, host.signal), host };
  const contextTokens = async (name: ModelName) => {
    const model = resolveModel(name, host);
    return "problem" in model ? undefined : asking.pool.contextTokens(model);
  };
  const planning = seats.map(async (seat) => {
    const plan = await planRequests(seat, { ...request, context, contextTokens });
    return { seat, plan, models: seat.models, questions: toQuestions(seat, plan) };
  });
  const plans = await Promise.all(planning);
  await refuseIfTooDear(plans, asking, host);
  const reviewing = plans.map(({ seat, plan }) => askSeat(seat, plan, asking));
  const [records, { recent: _, ...history }, { pastChanges, gitHubProblem }, notes] =
    await Promise.all([
      request.tree.preloadDuring(Promise.all(reviewing)),
      context.history,
      context.pastReviews,
      changeNotes(request),
    ]);
  if (gitHubProblem !== undefined) {
    notes.push(
      `Review comments from GitHub are unavailable, so the lens used local history alone. ${gitHubProblem}`,
    );
  }

  const time = new Date();
  return {
    id: newRunId(time),
    time: time.toISOString(),
    ...sidesOf(target),
    offline: flags.offline === true,
    ci: isCi(),
    allowEmpty: flags["allow-empty"] === true,
    failOnWarn: flags["fail-on"] === "warn",
    advisory: flags["fail-on"] === "never",
    maxCostUsd,
    changedFiles: change.code.length + change.skipped.length,
    skipped: change.skipped,
    seats: await change.redactor.clean(records),
    code: codeWithFindings(records, change.code),
    newSecrets: change.newSecrets,
    history: { ...history, hits: history.hits.map((hit) => withLink(hit, pastChanges, forge)) },
    pastChanges,
    notes,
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
