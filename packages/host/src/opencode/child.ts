import { UserError } from "@pugi/toolkit/errors";
import { callTool, toolEvent } from "../command/tool.ts";
import type { AskOptions, Child, ChildSetup, Reply, Usage } from "../contract/runner.ts";
import {
  answer,
  type AssistantInfo,
  type Client,
  type Event,
  type Message,
  modelName,
  reasonOf,
  textOf,
} from "./api.ts";

/** OpenCode would retry a failing provider without end. */
const MAX_RETRIES = 2;

interface Question extends AskOptions {
  steps: Map<string, AssistantInfo>;
  textParts: Set<string>;
  /** Why the session failed, which its reply does not always say. */
  fault?: string;
  stop: AbortController;
}

/** One hidden session, whose system prompt and tools are ours alone. */
export class ChildSession implements Child {
  readonly id: string;
  readonly setup: ChildSetup;
  readonly #client: Client;
  readonly #onClose: () => void;
  #question?: Question;

  constructor(client: Client, id: string, setup: ChildSetup, onClose: () => void) {
    this.#client = client;
    this.id = id;
    this.setup = setup;
    this.#onClose = onClose;
  }

  async ask(prompt: string, options: AskOptions): Promise<Reply> {
    options.signal.throwIfAborted();
    const stop = new AbortController();
    const signal = AbortSignal.any([options.signal, stop.signal]);
    const question: Question = { ...options, signal, stop, steps: new Map(), textParts: new Set() };
    this.#question = question;

    const { agentName: agent, model, effort: variant } = this.setup;
    const path = { id: this.id };
    const parts = [{ type: "text", text: prompt } as const];
    const body = { agent, model: modelName(model), variant, parts };
    const interrupt = () => this.#interrupt();
    signal.addEventListener("abort", interrupt);
    try {
      const { data, error } = await this.#client.session.prompt({ path, body });
      signal.throwIfAborted();
      if (!data) throw this.#failure(question.fault ?? reasonOf(error));
      return this.#reply(data, question);
    } finally {
      signal.removeEventListener("abort", interrupt);
      this.#question = undefined;
    }
  }

  async close(): Promise<void> {
    const path = { id: this.id };
    this.#question?.stop.abort(this.#failure("it was stopped"));
    try {
      await this.#client.session.abort({ path });
      await answer(this.#client.session.delete({ path }));
    } finally {
      this.#onClose();
    }
  }

  async runTool(name: string, input: unknown, signal: AbortSignal): Promise<string> {
    this.reportTool(name, input);
    return callTool(this.setup.tools ?? {}, name, input, { signal });
  }

  reportTool(name: string, input: unknown): void {
    this.#question?.onEvent?.(toolEvent(name, input));
  }

  observe({ type, properties }: Event): void {
    const question = this.#question;
    if (!question) return;
    // An abort that came before the session was busy did nothing.
    const isRunning = type === "session.status" && properties.status.type === "busy";
    if (isRunning && question.signal.aborted) this.#interrupt();

    if (type === "message.updated" && properties.info.role === "assistant") {
      if (!question.steps.has(properties.info.id)) question.onEvent?.({ type: "message" });
      question.steps.set(properties.info.id, properties.info);
      question.onEvent?.({ type: "usage", usage: totalUsage(question) });
    } else if (type === "message.part.updated" && properties.part.type === "text") {
      question.textParts.add(properties.part.id);
    } else if (type === "message.part.delta" && question.textParts.has(properties.partID)) {
      question.onEvent?.({ type: "text", delta: properties.delta });
    } else if (type === "session.error") {
      question.fault ??= reasonOf(properties.error);
    } else if (type === "session.status" && (properties.status.attempt ?? 0) > MAX_RETRIES) {
      question.stop.abort(this.#failure(properties.status.message ?? "it kept failing"));
    }
  }

  #interrupt(): void {
    // The pending prompt call reports whatever is wrong with the session.
    this.#client.session.abort({ path: { id: this.id } }).catch(() => {});
  }

  #reply({ info, parts }: Message<AssistantInfo>, question: Question): Reply {
    if (info.error) throw this.#failure(reasonOf(info.error));
    if (info.finish !== "stop") throw this.#failure(`its answer was cut: ${info.finish}`);
    const text = textOf(parts);
    if (text.trim() === "") throw this.#failure("its answer was empty");
    question.steps.set(info.id, info);
    return { text, model: `${info.providerID}/${info.modelID}`, usage: totalUsage(question) };
  }

  #failure(reason: string): UserError {
    return new UserError(
      `${this.setup.model} failed in OpenCode (${reason}).`,
      "Try again, or choose another model.",
    );
  }
}

function totalUsage({ steps }: Question): Usage {
  const usage = { inputTokens: 0, outputTokens: 0, costUsd: 0 };
  for (const { tokens, cost } of steps.values()) {
    usage.inputTokens += tokens.input + tokens.cache.read + tokens.cache.write;
    usage.outputTokens += tokens.output + tokens.reasoning;
    usage.costUsd += cost;
  }
  // OpenCode prices a model that it has no prices for at zero.
  return { ...usage, costUsd: usage.costUsd || undefined };
}
