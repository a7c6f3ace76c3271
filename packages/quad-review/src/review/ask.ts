import { randomBytes } from "node:crypto";
import { explain } from "@pugi/toolkit/errors";
import type { Line } from "../models/line.ts";
import { type Answer, replySchema } from "../record/run.ts";
import type { Cache } from "../store/cache.ts";
import { type Prompt, renderPrompt } from "./prompt/prompt.ts";
import { parseReply } from "./reply/parse.ts";
import { UnusableReply } from "./reply/unusable.ts";

export interface AskContext {
  cache: Cache;
  signal: AbortSignal;
  timeoutSeconds: number;
}

const ATTEMPTS = 2;

/**
 * One model's answer to one prompt. A failure is an answer too; only a cancel rejects.
 * `who` keeps two seats on one model apart in the cache, where they would share a single opinion.
 */
export async function ask(
  line: Line,
  who: string,
  prompt: Prompt,
  context: AskContext,
): Promise<Answer> {
  if (!line.isCacheable) return askModel(line, prompt, context);
  const key = [who, line.destination, prompt.digest];
  const cached = await context.cache.read(key, replySchema);
  if (cached && isUsable(cached.text)) return { reply: cached, cached: true, rejected: [] };

  const answer = await askModel(line, prompt, context);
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

async function askModel(line: Line, prompt: Prompt, context: AskContext): Promise<Answer> {
  const deadline = AbortSignal.timeout(Math.ceil(context.timeoutSeconds * 1000));
  const signal = AbortSignal.any([context.signal, deadline]);
  const rejected: string[] = [];
  const failed = (error: string): Answer => ({ error, cached: false, rejected });
  let reminder = "";

  for (let attempt = 1; ; attempt++) {
    const mark = randomBytes(8).toString("hex");
    let text = "";
    try {
      const reply = await line.ask({
        instructions: prompt.instructions,
        prompt: renderPrompt(prompt, mark) + reminder,
        signal,
      });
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
