import type { Host } from "@pugi/host/contract/host";
import type { Change } from "./change/change.ts";
import { changeNotes } from "./change/notes.ts";
import type { Setup } from "./change/setup.ts";
import type { Target } from "./change/target.ts";
import type { GateArgs } from "./config/flags.ts";
import type { HistoryMatch } from "./context/history/evidence.ts";
import { readHistory } from "./context/read-history.ts";
import { tally } from "./findings/collect.ts";
import { findFile } from "./findings/find-file.ts";
import { isCi } from "./forge/ci.ts";
import type { Forge } from "./forge/contract/forge.ts";
import { newRunId } from "./helpers/runs/ids.ts";
import { resolveModel } from "./models/model.ts";
import type { PastChange } from "./record/past-change.ts";
import type { LinkedHit, Run, SeatRecord } from "./record/run.ts";
import { prepareLens } from "./review/lens.ts";
import { askSeat } from "./review/panel.ts";
import { REVIEWER_INSTRUCTIONS } from "./review/prompt/instructions.ts";
import { splitIntoParts } from "./review/prompt/parts.ts";
import { buildPrompt } from "./review/prompt/prompt.ts";
import type { Seat } from "./review/seats.ts";
import type { Cache } from "./store/cache.ts";

export interface Review {
  setup: Setup;
  change: Change;
  cache: Cache;
  /** None when offline. */
  seats: Seat[];
  flags: GateArgs["flags"];
}

/** One round of model calls. Only the lens waits for the history search. */
export async function review(request: Review, host: Host): Promise<Run> {
  const { setup, change, cache, seats, flags } = request;
  const { options, forge, target } = setup;
  const parts = seats.length === 0 ? [] : splitIntoParts(change.code, options);
  const context = {
    host,
    cache,
    signal: host.signal,
    timeoutSeconds: options.timeoutSeconds,
    lensAgent: options.historicalSubagentType,
  };

  const searching = readHistory(request, host);
  const asksLens = seats.some((seat) => seat.name === "lens" && canBeAsked(seat, host));
  const preparingLens = asksLens
    ? searching.then((history) => prepareLens({ setup, change, history, forge, cache }, parts))
    : undefined;
  const prompts = parts.map((part) => buildPrompt(REVIEWER_INSTRUCTIONS, part, change));
  const asking = seats.map(async (seat) => {
    const own = seat.name === "lens" ? (await preparingLens)?.prompts : prompts;
    return askSeat(seat, own ?? [], context);
  });
  const [records, { recent: _, ...history }, lens, notes] = await Promise.all([
    Promise.all(asking),
    searching,
    preparingLens,
    changeNotes(request),
  ]);

  const time = new Date();
  const pastChanges = lens?.pastChanges ?? [];
  const partPaths = parts.map((part) => part.paths);
  return {
    id: newRunId(time),
    time: time.toISOString(),
    ...sidesOf(target),
    offline: flags.offline === true,
    ci: isCi(),
    allowEmpty: flags["allow-empty"] === true,
    failOnWarn: flags["fail-on"] === "warn",
    changedFiles: change.code.length + change.skipped.length,
    skipped: change.skipped,
    parts: partPaths,
    seats: await change.redactor.clean(records),
    code: codeWithFindings(change, records, partPaths),
    newSecrets: change.newSecrets,
    history: { ...history, hits: history.hits.map((hit) => withLink(hit, pastChanges, forge)) },
    pastChanges,
    notes: [...notes, ...(lens?.notes ?? [])],
  };
}

function canBeAsked({ models }: Seat, host: Host): boolean {
  return models.some((model) => !("problem" in resolveModel(model, host)));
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

function codeWithFindings({ code }: Change, records: SeatRecord[], parts: string[][]): Run["code"] {
  const claims = records.flatMap((record) => tally(record, parts).claims);
  return [...new Set(claims.flatMap(({ claim }) => findFile(claim, code) ?? []))];
}
