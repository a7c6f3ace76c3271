import { randomBytes } from "node:crypto";
import { explain } from "@pugi/toolkit/errors";
import { formatModel, type ReachableModel } from "../models/model.ts";
import { UnusableReply } from "../models/unusable.ts";
import { type Answer, replySchema } from "../record/run.ts";
import type { Cache } from "../store/cache.ts";
import { type Prompt, renderPrompt } from "./prompt/prompt.ts";
import { parseReply } from "./reply/parse.ts";

export interface AskContext {
  cache: Cache;
  signal: AbortSignal;
  timeoutSeconds: number;
}

export interface Question {
  /** Keeps two seats on one model apart in the cache, where they would share a single opinion. */
  asker: string;
  prompt: Prompt;
  /** The host's agent to run as, if it has named agents. */
  agentName?: string;
}

const ATTEMPTS = 2;

/** One model's answer to one question. A failure is an answer too; only a cancel rejects. */
export async function ask(
  model: ReachableModel,
  question: Question,
  context: AskContext,
): Promise<Answer> {
  // `default` means another model as soon as the user switches.
  if (model.id === "default") return askModel(model, question, context);
  const key = [
    `${question.asker} ${formatModel(model)}`,
    model.destination,
    question.prompt.digest,
  ];
  const cached = await context.cache.read(key, replySchema);
  if (cached && isUsable(cached.text)) return { reply: cached, cached: true, rejected: [] };

  const answer = await askModel(model, question, context);
  if (answer.reply) await context.cache.write(key, answer.reply);
  return answer;
}

/** What an earlier release cached may not pass today's checks, and would fail the seat on every run. */
function isUsable(reply: string): boolean {
  try {
    parseReply(reply);
    return true;
  } catch {
    return false;
  }
}

async function askModel(
  model: ReachableModel,
  { prompt, agentName }: Question,
  context: AskContext,
): Promise<Answer> {
  const deadline = AbortSignal.timeout(Math.ceil(context.timeoutSeconds * 1000));
  const signal = AbortSignal.any([context.signal, deadline]);
  const rejected: string[] = [];
  const failed = (error: string): Answer => ({ error, cached: false, rejected });
  let reminder = "";

  for (let attempt = 1; ; attempt++) {
    const mark = randomBytes(8).toString("hex");
    let text = "";
    try {
      const runner = await model.loadRunner();
      const child = await runner.start({
        model: model.id,
        instructions: prompt.instructions,
        agentName,
      });
      const reply = await child
        .ask(renderPrompt(prompt, mark) + reminder, { signal })
        .finally(() => child.close());
      text = reply.text;
      if (text.includes(mark)) throw new UnusableReply("it repeats the prompt");
      parseReply(text);
      return { reply, cached: false, rejected };
    } catch (error) {
      context.signal.throwIfAborted();
      if (deadline.aborted) {
        return failed(`no answer within ${context.timeoutSeconds} s (timeoutSeconds)`);
      }
      if (!(error instanceof UnusableReply)) return failed(explain(error));

      rejected.push(text || error.text);
      if (attempt === ATTEMPTS) {
        return failed(`two unusable replies, the last because ${error.message}`);
      }
      reminder = " An earlier answer could not be used, so keep to that form exactly.";
    }
  }
}
