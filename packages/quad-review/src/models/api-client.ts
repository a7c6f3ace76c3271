import { setTimeout as sleep } from "node:timers/promises";
import type { AskOptions } from "@pugi/host/contract/runner";
import { explain } from "@pugi/toolkit/errors";
import type { LanguageModel } from "ai";
import { diagnose, type Diagnosis, type Feature } from "./api-error.ts";
import { type ApiRequest, type ApiResponse, sendRequest } from "./api-request.ts";
import { ModelFailure, UnusableReply } from "./failure.ts";
import { backoffMs, type Limiter } from "./limiter.ts";
import type { Endpoint } from "./providers.ts";
import { loadLanguageModel } from "./sdk.ts";

const RETRIES = 2;
/** Reasoning counts against the cap, so a low one would cut a reply before its first word. */
const OUTPUT_CAP = 32_000;
const OUTPUT_CAP_THAT_ALL_ACCEPT = 4096;

type Content = Pick<ApiRequest, "instructions" | "messages" | "tools" | "schema">;

interface Composed {
  request: ApiRequest;
  /** What it could still go without. */
  features: Feature[];
}

/** Sends the requests for one model, again where that can help, and remembers what it refuses. */
export class ApiClient {
  /** Later requests go without these. */
  readonly refused = new Set<Feature>();
  readonly endpoint: Endpoint;
  readonly #id: string;
  readonly #limiter: Limiter;
  readonly #longestWaitMs: number;
  #model?: Promise<LanguageModel>;
  #lastingFailure?: Error;

  constructor(endpoint: Endpoint, id: string, limiter: Limiter, timeoutSeconds: number) {
    this.endpoint = endpoint;
    this.#id = id;
    this.#limiter = limiter;
    this.#longestWaitMs = timeoutSeconds * 1000;
  }

  async send(content: Content, options: AskOptions): Promise<ApiResponse> {
    const model = await (this.#model ??= this.#load());
    const { signal } = options;
    for (let failures = 0; ;) {
      if (this.#lastingFailure) throw this.#lastingFailure;
      const outcome = await this.#limiter.runRequest(signal, (sentAt) => {
        return this.#sendOnce(this.#compose(model, content), options, sentAt);
      });
      if (!outcome) continue;
      if (!("failure" in outcome)) return outcome;
      if (outcome.kind === "request" || ++failures > RETRIES) throw outcome.failure;
      await sleep(outcome.waitMs ?? backoffMs(failures), undefined, { signal });
    }
  }

  /** Undefined when the client or the limiter has adapted to a refusal, which then costs no retry. */
  async #sendOnce(
    { request, features }: Composed,
    options: AskOptions,
    sentAt: number,
  ): Promise<ApiResponse | Diagnosis | undefined> {
    options.onEvent?.({ type: "message" });
    options.signal.throwIfAborted();
    try {
      const response = await sendRequest(request, options);
      this.#limiter.speedUp();
      return response;
    } catch (error) {
      options.signal.throwIfAborted();
      if (error instanceof UnusableReply) throw error;
      const diagnosis = diagnose(error, this.endpoint);
      const { failure, kind, waitMs, suspects } = diagnosis;
      const suspect = suspects.find((feature) => features.includes(feature));
      if (kind === "crowded") this.#limiter.allowOneAtATime();

      if (suspect) this.refused.add(suspect);
      else if (kind === "lasting") this.#lastingFailure = failure;
      else if (waitMs && waitMs > this.#longestWaitMs) this.#giveUpWaiting(failure, waitMs);
      else if (kind === "busy") this.#limiter.slowDown(sentAt, failure.message, waitMs);
      else return diagnosis;
      return undefined;
    }
  }

  async #load(): Promise<LanguageModel> {
    try {
      return await loadLanguageModel(this.endpoint, this.#id);
    } catch (error) {
      throw new ModelFailure(explain(error), `Check your ${this.endpoint.provider} credentials.`);
    }
  }

  /** The request without what the server has refused. */
  #compose(model: LanguageModel, { tools, schema, ...rest }: Content): Composed {
    // Anthropic's API must be given a cap. Any other server knows its own limit best.
    const { provider } = this.endpoint;
    const isCloud = provider === "bedrock" || provider === "vertex";
    const outputCap = provider === "anthropic" || (isCloud && this.#id.includes("claude"));

    const wanted = { tools, schema, outputCap };
    const features = (["tools", "schema", "outputCap"] as const).filter((feature) => {
      return wanted[feature] && !this.refused.has(feature);
    });
    const cap = features.includes("outputCap") ? OUTPUT_CAP : OUTPUT_CAP_THAT_ALL_ACCEPT;
    const request = {
      ...rest,
      model,
      tools: features.includes("tools") ? tools : undefined,
      schema: features.includes("schema") ? schema : undefined,
      maxOutputTokens: outputCap ? cap : undefined,
    };
    return { request, features };
  }

  #giveUpWaiting(failure: Error, waitMs: number): void {
    const seconds = Math.ceil(waitMs / 1000);
    const advice = `The server asks for a wait of ${seconds} s. Run again after that, or raise \`timeoutSeconds\`.`;
    this.#lastingFailure = new ModelFailure(failure.message, advice);
  }
}
