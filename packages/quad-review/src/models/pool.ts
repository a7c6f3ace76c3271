import { getOrCreate } from "@pugi/toolkit/maps";
import type { Options } from "../config/options.ts";
import { costUsd, listedContextTokens } from "./catalog.ts";
import { Limiter } from "./limiter.ts";
import { formatModel, type ModelRunner, type ReachableModel } from "./model.ts";
import { isOwnServer } from "./providers.ts";

export type PoolOptions = Pick<
  Options,
  "timeoutSeconds" | "maxCostUsd" | "maxLookups" | "modelInfo"
>;

const API_CONCURRENCY = 32;
/** Each child of a harness is a process of over 100 MB. */
const CHILD_CONCURRENCY = 4;

/** What all the questions of one run share: runners, limiters, known contexts and the money spent. */
export class ModelPool {
  readonly options: PoolOptions;
  spentUsd = 0;
  readonly #signal: AbortSignal;
  readonly #limiters = new Map<string, Limiter>();
  readonly #runners = new Map<string, Promise<ModelRunner>>();
  readonly #contexts = new Map<string, Promise<number | undefined>>();

  constructor(options: PoolOptions, signal: AbortSignal) {
    this.options = options;
    this.#signal = signal;
  }

  get isOverBudget(): boolean {
    return this.spentUsd > 0 && this.spentUsd >= this.options.maxCostUsd;
  }

  limiter(model: ReachableModel): Limiter {
    const [destination, concurrency] =
      "endpoint" in model
        ? [new URL(model.destination).origin, API_CONCURRENCY]
        : [model.destination, CHILD_CONCURRENCY];
    return getOrCreate(this.#limiters, destination, () => new Limiter(concurrency));
  }

  runner(model: ReachableModel): Promise<ModelRunner> {
    return getOrCreate(this.#runners, model.provider, async () => {
      if (!("endpoint" in model)) return model.loadRunner();
      const { timeoutSeconds, modelInfo } = this.options;
      return (await import("./api.ts")).apiRunner(model.endpoint, {
        limiter: this.limiter(model),
        timeoutSeconds,
        costUsd: (id, tokens) => costUsd({ ...model, id }, tokens, modelInfo),
        contextTokens: (id) => this.#statedContextTokens({ ...model, id }),
      });
    });
  }

  /** By the options, else by what the model's server says, else by the catalogue. */
  async contextTokens(model: ReachableModel): Promise<number | undefined> {
    return (
      (await this.#statedContextTokens(model)) ?? listedContextTokens(model, this.options.modelInfo)
    );
  }

  #statedContextTokens(model: ReachableModel): Promise<number | undefined> {
    return getOrCreate(this.#contexts, formatModel(model), async () => {
      const own = this.options.modelInfo[formatModel(model)]?.contextTokens;
      if (own !== undefined || !("endpoint" in model)) return own;
      if (!isOwnServer(model.endpoint) && model.provider !== "openrouter") return undefined;
      const { askContextTokens } = await import("./server-models.ts");
      return askContextTokens(model.endpoint, model.id, this.#signal);
    });
  }
}
