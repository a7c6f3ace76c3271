import type { Host } from "@pugi/host/contract/host";
import { UserError } from "@pugi/toolkit/errors";
import manifest from "../../package.json" with { type: "json" };
import { type Change, readChange } from "../change/change.ts";
import type { Setup } from "../change/setup.ts";
import { resolveTarget } from "../change/target.ts";
import type { GateArgs } from "../config/flags.ts";
import { isRefuted } from "../findings/finding.ts";
import { addressOf, type ModelName, resolveModel } from "../models/model.ts";
import { runPipeline } from "../pipeline.ts";
import type { Answer } from "../record/answer.ts";
import { addCosts, type Cost, totalCost } from "../record/cost.ts";
import { readRequest, type ReviewRequest } from "../request.ts";
import { ask, createAskContext } from "../review/ask.ts";
import { estimateCostUsd } from "../review/estimate.ts";
import { REVIEWER_INSTRUCTIONS } from "../review/prompt/instructions.ts";
import { splitIntoParts } from "../review/prompt/parts.ts";
import { buildPrompt } from "../review/prompt/review-prompt.ts";
import { judge, type Judgement } from "../verdict/judge.ts";
import type { Case, Commit } from "./commits.ts";
import { matchQuestion, readMatches } from "./match.ts";
import { type CaseResult, caseResultSchema } from "./result.ts";

/** What all the cases of a backtest share. */
export interface Backtest {
  /** With today's options, since it is today's gate that is measured. */
  setup: Setup;
  flags: GateArgs["flags"];
  /** The model that matches findings with a fix. */
  matcher: ModelName;
  host: Host;
}

export interface PreparedCase {
  /** From an earlier backtest with the same settings. */
  saved?: CaseResult;
  estimate: Cost;
  run(): Promise<CaseResult>;
}

/** Reads the case and prices it. Nothing is sent before `run`. */
export async function prepareCase(one: Case, backtest: Backtest): Promise<PreparedCase> {
  const { matcher, host } = backtest;
  const { options } = backtest.setup;
  const { request, repair } = await readCase(one, backtest);
  const { cache, seats } = request;

  const prompts = splitIntoParts(request.change.code, options).map((part) =>
    buildPrompt(REVIEWER_INSTRUCTIONS, part, request),
  );
  const questions = prompts.map((prompt) => ({ asker: "", prompt }));
  const models = seats.flatMap((seat) => seat.models);
  const estimate = totalCost([
    ...models.map((model) => estimateCostUsd(model, questions, options)),
    repair ? estimateCostUsd(matcher, [matchQuestion(repair, [])], options) : 0,
  ]);

  const addresses = [...models, matcher].map((name) => addressOf(name, host));
  // A user raises these limits in order to resume.
  const settings = { ...options, timeoutSeconds: undefined, maxCostUsd: undefined };
  const asked = [manifest.version, seats, addresses, settings, prompts.map(({ digest }) => digest)];
  const key = ["backtest", one.commit.id, one.fix?.id, asked];
  return {
    saved: await cache.read(key, caseResultSchema),
    estimate,
    async run() {
      const result = await runCase(one, backtest);
      await cache.write(key, result);
      return result;
    },
  };
}

async function readCase(
  { commit, fix }: Case,
  backtest: Backtest,
): Promise<{ request: ReviewRequest; repair?: Change }> {
  const { flags, setup, host } = backtest;
  const request = await readRequest(await setupAt(commit, backtest), flags, host);
  const repair =
    fix && (await readChange(await setupAt(fix, backtest), setup.options.maxTotalBytes));
  // A plan of today would be news from the future.
  return { request: { ...request, intent: [] }, repair };
}

/** The forge is not asked, since the comments on an old pull request can tell of a later bug. */
async function setupAt({ id }: Commit, { setup }: Backtest): Promise<Setup> {
  const target = await resolveTarget(
    setup.repository,
    { flags: { commit: id }, operands: [] },
    undefined,
  );
  return { ...setup, target, forge: { ...setup.forge, pastReviews: undefined, job: undefined } };
}

/** Reads the case again, so that only the running cases hold their trees in memory. */
async function runCase(one: Case, backtest: Backtest): Promise<CaseResult> {
  const { request, repair } = await readCase(one, backtest);
  const judgement = judge(await runPipeline(request, { ...backtest.host, progress() {} }));
  const { run, verdict, findings, reviewers } = judgement;
  const failed = reviewers.find(({ status }) => status !== "ok");
  if (failed) throw new UserError(`${failed.seat} failed: ${failed.problem}.`, failed.advice ?? "");

  const matching =
    repair && findings.length > 0 ? await match(judgement, repair, request, backtest) : undefined;
  const seats = run.seats.map(({ seat, members }) => {
    return { seat, ...spending(members.flatMap(({ answers }) => answers)) };
  });
  const checks = spending(run.crossChecks.map(({ answer }) => answer));
  return caseResultSchema.parse({
    verdict,
    findings: findings.map((finding, index) => {
      const matchesFix = matching?.indexes.includes(index) ?? false;
      return { ...finding, matchesFix, refuted: isRefuted(finding) };
    }),
    why: matching?.why,
    seats,
    cost: addCosts([...seats, checks].map(({ cost }) => cost)),
    seconds: Math.max(...seats.map(({ seconds }) => seconds)) + checks.seconds,
    matchingCost: spending(matching ? [matching.answer] : []).cost,
  } satisfies CaseResult);
}

async function match(
  { findings }: Judgement,
  repair: Change,
  { cache }: ReviewRequest,
  { setup, matcher, host }: Backtest,
) {
  const context = createAskContext(setup.options, cache, host.signal);
  const model = resolveModel(matcher, host);
  if ("problem" in model) throw new UserError("The judge cannot be asked.", model.problem);
  const answer = await ask(model, matchQuestion(repair, findings), context);
  if (answer.reply) return { ...readMatches(answer.reply.text), answer };
  throw new UserError(
    `The findings were not matched with the fix: ${answer.error}.`,
    answer.advice ?? "",
  );
}

/** Answers that were asked for together took as long as the slowest. */
function spending(answers: Answer[]): { cost: Cost; seconds: number; lookups: number } {
  return {
    cost: totalCost(answers.filter(({ reply }) => reply).map(({ costUsd }) => costUsd)),
    seconds: Math.max(0, ...answers.map(({ seconds = 0 }) => seconds)),
    lookups: answers.flatMap(({ lookups = [] }) => lookups).length,
  };
}
