import { setTimeout as sleep } from "node:timers/promises";

const FIRST_CONCURRENCY = 12;
const FIRST_SPACING_MS = 200;
const MAX_SPACING_MS = 30_000;
const FIRST_BACKOFF_MS = 500;
const MAX_BACKOFF_MS = 30_000;

/**
 * Paces the work for one destination. It lets more questions run as they succeed. When the server
 * says that it is busy, it pauses, halves their number and spaces the requests out: against a limit
 * on requests for each second, fewer at a time is not enough.
 */
export class Limiter {
  /** What the server said, for as long as it is busy. */
  refusal?: string;
  #maxConcurrency: number;
  #concurrency: number;
  // Questions that have begun keep their places when the limit falls, so requests are held to it too.
  readonly #questions = new Semaphore(() => this.#concurrency);
  readonly #requests = new Semaphore(() => this.#concurrency);
  readonly #finishListeners = new Set<() => void>();

  #spacingMs = 0;
  #nextRequestAt = 0;
  #slowedAt = -Infinity;
  /** Of requests in a row. */
  #successes = 0;
  #refusals = 0;

  constructor(maxConcurrency: number) {
    this.#maxConcurrency = maxConcurrency;
    this.#concurrency = Math.min(FIRST_CONCURRENCY, maxConcurrency);
  }

  /** Runs one question, with all its requests, when there is room for it. */
  runQuestion<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    return this.#questions.run(signal, work).finally(() => {
      if (!signal.aborted) for (const listener of this.#finishListeners) listener();
    });
  }

  /** Reports each question that ends in time. Returns the way to stop listening. */
  onFinish(listener: () => void): () => void {
    this.#finishListeners.add(listener);
    return () => this.#finishListeners.delete(listener);
  }

  /** Runs one request in its turn. `send` should report its outcome by `speedUp` or `slowDown`. */
  runRequest<Result>(
    signal: AbortSignal,
    send: (sentAt: number) => Promise<Result>,
  ): Promise<Result> {
    return this.#requests.run(signal, async () => {
      while (performance.now() < this.#nextRequestAt) {
        await sleep(Math.ceil(this.#nextRequestAt - performance.now()), undefined, { signal });
      }
      const now = performance.now();
      this.#nextRequestAt = now + this.#spacingMs;
      return send(now);
    });
  }

  speedUp(): void {
    this.refusal = undefined;
    this.#refusals = 0;
    this.#successes++;
    // Gently at first, since the last pace was too fast; then ever faster, in case the limit is gone.
    this.#spacingMs *= Math.max(0.5, 1 - 0.002 * this.#successes);
    this.#concurrency = Math.min(this.#maxConcurrency, this.#concurrency + 4 / this.#concurrency);
  }

  slowDown(sentAt: number, refusal: string, askedWaitMs?: number): void {
    this.refusal = refusal;
    const now = performance.now();
    // Requests that were already under way tell nothing new about the pace.
    if (sentAt > this.#slowedAt) {
      if (this.#refusals === 0) {
        const wider = Math.max(FIRST_SPACING_MS, this.#spacingMs * 1.5);
        this.#spacingMs = Math.min(MAX_SPACING_MS, wider);
      }
      this.#concurrency = Math.max(1, this.#concurrency / 2);
      this.#slowedAt = now;
      this.#successes = 0;
      this.#refusals++;
    }
    const waitMs = askedWaitMs ?? backoffMs(this.#refusals);
    this.#nextRequestAt = Math.max(this.#nextRequestAt, now + waitMs);
  }

  /** For a server whose requests take memory from one another. */
  allowOneAtATime(): void {
    this.#maxConcurrency = 1;
    this.#concurrency = 1;
  }
}

/** Lets work in by order of arrival, up to a number that may change. */
class Semaphore {
  readonly #limit: () => number;
  readonly #queue = new Set<() => void>();
  #running = 0;

  constructor(limit: () => number) {
    this.#limit = limit;
  }

  async run<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    await this.#enter(signal);
    try {
      return await work();
    } finally {
      this.#running--;
      this.#admit();
    }
  }

  #enter(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const leave = () => {
        this.#queue.delete(resolve);
        reject(signal.reason as Error);
      };
      signal.addEventListener("abort", leave, { once: true });
      this.#queue.add(resolve);
      this.#admit();
    });
  }

  #admit(): void {
    for (const start of this.#queue) {
      if (this.#running + 1 > this.#limit()) return;
      this.#queue.delete(start);
      this.#running++;
      start();
    }
  }
}

/** The wait after so many failures in a row, when the server names none. */
export function backoffMs(failures: number): number {
  return Math.min(MAX_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** Math.max(0, failures - 1));
}
