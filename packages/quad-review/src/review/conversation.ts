import { randomBytes } from "node:crypto";
import type { Child, ChildEvent, Reply, Usage } from "@pugi/host/contract/runner";
import * as z from "zod";
import { costUsd } from "../models/catalog.ts";
import { checkAllWasRead } from "../models/context-check.ts";
import { MAX_REPLY_LENGTH, OverBudget, TooLong, UnusableReply } from "../models/failure.ts";
import type { ReachableModel } from "../models/model.ts";
import type { ModelPool } from "../models/pool.ts";
import type { Answer, Lookup } from "../record/answer.ts";
import { recordLookups, type Tools } from "./lookups.ts";
import { type Prompt, renderPrompt } from "./prompt/prompt.ts";
import type { ReplyFormat } from "./reply/json.ts";
import { readListed } from "./reply/listed.ts";
import { REVIEW_FORMAT } from "./reply/review.ts";

export interface Question {
  /** Keeps two seats on one model apart in the cache, where they would share a single opinion. */
  asker: string;
  prompt: Prompt;
  /** A review, unless given. */
  format?: ReplyFormat;
  /** They must give the same result for the same input, for as long as a cached answer is to hold. */
  tools?: Tools;
  /** The `maxLookups` option, unless given. */
  maxLookups?: number;
  /** The host's agent to run as, if it has named agents. */
  agentName?: string;
}

/** How often a model is told that its lookups are spent, before it is asked without tools. */
const MAX_WARNINGS = 3;
const MAX_RUNAWAY_LENGTH = 20_000;

/** One question to one model, with its second try. Whatever happens, it keeps what was said and spent. */
export class Conversation {
  readonly #model: ReachableModel;
  readonly #question: Question;
  readonly #pool: ModelPool;
  readonly #rejected: string[] = [];
  readonly #lookups: Lookup[] = [];
  /** One entry for each attempt. */
  readonly #spent: Usage[] = [];
  /** The message that is arriving. */
  #draft = "";
  #wasRefusedLookup = false;

  constructor(model: ReachableModel, question: Question, pool: ModelPool) {
    this.#model = model;
    this.#question = question;
    this.#pool = pool;
  }

  get isAnswering(): boolean {
    return this.#draft !== "";
  }

  /** Everything but the outcome. */
  get record(): Omit<Answer, "reply" | "error"> {
    const sum = (key: keyof Usage) =>
      this.#spent.reduce((all, usage) => all + (usage[key] ?? 0), 0);
    const isPriced = this.#spent.every((usage) => usage.costUsd !== undefined);
    return {
      cached: false,
      rejected: this.#rejected,
      lookups: this.#lookups.length > 0 ? this.#lookups : undefined,
      usage: { inputTokens: sum("inputTokens"), outputTokens: sum("outputTokens") },
      costUsd: isPriced ? sum("costUsd") : undefined,
    };
  }

  async run(signal: AbortSignal): Promise<Reply> {
    const { tools, maxLookups = this.#pool.options.maxLookups } = this.#question;
    const onRefusal = () => (this.#wasRefusedLookup = true);
    const log = { maxLookups, lookups: this.#lookups, onRefusal };
    try {
      return await this.#runChild(
        tools && maxLookups > 0 ? recordLookups(tools, log) : undefined,
        signal,
      );
    } catch (error) {
      // A review of the request alone is better than none.
      const hasLookedUp = this.#lookups.length > 0 || this.#wasRefusedLookup;
      if (error instanceof TooLong && hasLookedUp) return this.#runChild(undefined, signal);
      throw error;
    }
  }

  async #runChild(tools: Tools | undefined, signal: AbortSignal): Promise<Reply> {
    const { prompt, agentName, format = REVIEW_FORMAT } = this.#question;
    const { instructions } = prompt;
    const runner = await this.#pool.runner(this.#model);
    const child = await runner.start({ model: this.#model.id, instructions, tools, agentName });
    const mark = randomBytes(8).toString("hex");
    const request = renderPrompt(prompt, mark);
    let next: { text: string; replySchema?: object } = { text: request };

    try {
      for (let isLast = false; ; isLast = true) {
        let reply: Reply | undefined;
        try {
          reply = await this.#attempt(child, next.text, next.replySchema, signal);
          checkAllWasRead({ sent: instructions + request, reported: reply.usage.inputTokens });
          if (reply.text.includes(mark)) throw new UnusableReply("it repeats the prompt");
          format.check(reply.text, { rejected: this.#rejected, isLast });
          return reply;
        } catch (error) {
          this.#reject(reply?.text ?? this.#draft);
          if (isLast || !(error instanceof UnusableReply)) throw error;
          // A child forgets a question whose answer broke off. That one is simply sent again.
          if (!reply) continue;
          const text = `Your answer could not be used. ${format.reminder}`;
          next = { text, replySchema: z.toJSONSchema(format.schema, { unrepresentable: "any" }) };
        }
      }
    } finally {
      await child.close();
    }
  }

  async #attempt(
    child: Child,
    text: string,
    replySchema: object | undefined,
    signal: AbortSignal,
  ): Promise<Reply> {
    const index = this.#spent.length;
    const stop = new AbortController();
    let warnings = 0;

    const onEvent = (event: ChildEvent) => {
      if (event.type === "usage") this.#spend(index, event.usage);
      if (event.type === "text") this.#draft += event.delta;
      if (event.type === "tool") this.#setDraftAside();
      if (event.type !== "message") return;

      this.#reject(this.#draft);
      if (this.#wasRefusedLookup) warnings++;
      this.#wasRefusedLookup = false;
      if (warnings > MAX_WARNINGS) stop.abort(new TooLong("it would not stop looking things up"));
      if (this.#pool.isOverBudget) stop.abort(new OverBudget(this.#pool.options.maxCostUsd));
    };

    if (this.#pool.isOverBudget) throw new OverBudget(this.#pool.options.maxCostUsd);
    try {
      const options = { signal: AbortSignal.any([signal, stop.signal]), onEvent, replySchema };
      const reply = await child.ask(text, options);
      this.#spend(index, reply.usage);
      this.#draft = "";
      return reply;
    } catch (error) {
      stop.signal.throwIfAborted();
      throw error;
    }
  }

  /** What a model says on its way to a lookup is not yet its answer, unless it is a list of findings. */
  #setDraftAside(): void {
    this.#reject(readListed(this.#draft).findings.length > 0 ? this.#draft : "");
  }

  #reject(text: string): void {
    this.#draft = "";
    if (text === "") return;
    // A reply that runs on is kept as far as a review could reach.
    this.#rejected.push(text.length > MAX_REPLY_LENGTH ? text.slice(0, MAX_RUNAWAY_LENGTH) : text);
  }

  /** `usage` is the total of that attempt so far. */
  #spend(attempt: number, usage: Usage): void {
    const own =
      "endpoint" in this.#model
        ? undefined
        : costUsd(this.#model, usage, this.#pool.options.modelInfo);
    const cost = own ?? usage.costUsd;
    this.#pool.spentUsd += (cost ?? 0) - (this.#spent[attempt]?.costUsd ?? 0);
    this.#spent[attempt] = { ...usage, costUsd: cost };
  }
}
