import { explain, UserError } from "@pugi/toolkit/errors";
import { ModelFailure, UnusableReply } from "../models/failure.ts";
import { formatModel, type ReachableModel } from "../models/model.ts";
import { ModelPool, type PoolOptions } from "../models/pool.ts";
import { type Answer, answerSchema } from "../record/answer.ts";
import type { Cache } from "../store/cache.ts";
import { Conversation, type Question } from "./conversation.ts";
import { lookupsStillHold } from "./lookups.ts";
import { REVIEW_FORMAT } from "./reply/review.ts";

export type { Question };

export interface AskContext {
  pool: ModelPool;
  cache: Cache;
  signal: AbortSignal;
}

/** One for each run, so that all its questions share the limiters and the budget. */
export function createAskContext(
  options: PoolOptions,
  cache: Cache,
  signal: AbortSignal,
): AskContext {
  return { pool: new ModelPool(options, signal), cache, signal };
}

/**
 * One model's answer to one question. It waits for its turn, so any number can be asked at once.
 * A failure is an answer too; only a cancel rejects.
 */
export async function ask(
  model: ReachableModel,
  question: Question,
  context: AskContext,
): Promise<Answer> {
  const cached = await cachedAnswer(model, question, context);
  if (cached) return cached;
  const answer = await askModel(model, question, context);
  const key = cacheKey(model, question, context);
  if (key && answer.reply) await context.cache.write(key, answer);
  return answer;
}

/** An earlier answer that still holds: what it looked up is unchanged, and it passes today's checks. */
export async function cachedAnswer(
  model: ReachableModel,
  question: Question,
  context: AskContext,
): Promise<Answer | undefined> {
  const { cache, signal } = context;
  const key = cacheKey(model, question, context);
  const answer = key && (await cache.read(key, answerSchema));
  if (!answer?.reply) return undefined;
  const { format = REVIEW_FORMAT, tools } = question;
  try {
    format.check(answer.reply.text, { rejected: answer.rejected, isLast: true });
  } catch (error) {
    if (error instanceof UnusableReply) return undefined;
    throw error;
  }
  const holds = await lookupsStillHold(answer.lookups, tools, signal);
  return holds ? { ...answer, cached: true } : undefined;
}

function cacheKey(
  model: ReachableModel,
  question: Question,
  { pool }: AskContext,
): unknown[] | undefined {
  // `default` means another model as soon as the user switches.
  if (model.id === "default") return undefined;
  const { asker, prompt, tools, maxLookups = pool.options.maxLookups } = question;
  return [asker, formatModel(model), model.destination, prompt.digest, tools ? maxLookups : 0];
}

async function askModel(
  model: ReachableModel,
  question: Question,
  { pool, signal: cancel }: AskContext,
): Promise<Answer> {
  const { timeoutSeconds } = pool.options;
  const limiter = pool.limiter(model);
  const conversation = new Conversation(model, question, pool);

  const deadline = new AbortController();
  const signal = AbortSignal.any([cancel, deadline.signal]);
  const timer = setTimeout(() => deadline.abort(), timeoutSeconds * 1000);
  // While others are answered and this one is not, it is in a queue: ours, or the server's.
  const stopListening = limiter.onFinish(() => {
    if (!conversation.isAnswering) timer.refresh();
  });

  try {
    return await limiter.runQuestion(signal, async () => {
      const started = performance.now();
      const { toolsRefused, ...reply } = await conversation.run(signal);
      const seconds = Math.round(performance.now() - started) / 1000;
      return { ...conversation.record, reply, toolsRefused, seconds };
    });
  } catch (error) {
    cancel.throwIfAborted();
    const failure = deadline.signal.aborted ? timedOut(timeoutSeconds, limiter.refusal) : error;
    return { ...conversation.record, ...describe(failure) };
  } finally {
    stopListening();
    clearTimeout(timer);
  }
}

function timedOut(seconds: number, refusal: string | undefined): ModelFailure {
  const late = `no answer within ${seconds} s (timeoutSeconds)`;
  return refusal === undefined
    ? new ModelFailure(late, "Run again, or raise `timeoutSeconds` if the model is slow.")
    : new ModelFailure(`${late}; the server is busy: ${refusal}`);
}

function describe(error: unknown): Pick<Answer, "error" | "advice"> {
  if (error instanceof ModelFailure) return { error: error.message, advice: error.advice };
  if (error instanceof UserError) return { error: error.message, advice: error.next };
  if (!(error instanceof UnusableReply)) return { error: explain(error) };
  return {
    error: `two unusable replies, the last because ${error.message}`,
    advice: "Run again, or choose another model if this happens every time.",
  };
}
