import { explain, UserError } from "@pugi/toolkit/errors";
import { LIMITS } from "../config/limits.ts";

/** Work that a model is doing. It belongs to the server, so it outlasts a reload of the page. */
export interface Job {
  /** The id of the exchange or the question that it is for, or else the kind and the input. */
  id: string;
  inputId: string;
  kind: "ask" | "tour" | "quiz" | "grade";
  /** The answer so far. */
  text: string;
  activity: string;
}

export type ServerEvent =
  /** The first event of each connection. */
  | { type: "hello"; jobs: Job[] }
  | { type: "job"; job: Job }
  | { type: "text"; id: string; delta: string }
  /** `error` is one that could not be put in the log. */
  | { type: "ended"; id: string; error?: string }
  | { type: "recorded" }
  | { type: "forgotten"; inputId: string };

export type Broadcast = (event: ServerEvent) => void;

export interface JobContext {
  job: Job;
  /** Aborted when the reader stops the job. */
  signal: AbortSignal;
  update(changes: Partial<Pick<Job, "text" | "activity">>): void;
}

interface Running {
  job: Job;
  stop: AbortController;
  ended: Promise<void>;
}

export class Jobs {
  readonly #send: Broadcast;
  readonly #closing: AbortSignal;
  readonly #running = new Map<string, Running>();

  /** `closing` stops every job, even one that starts afterwards. */
  constructor(send: Broadcast, closing: AbortSignal) {
    this.#closing = closing;
    this.#send = send;
  }

  list(): Job[] {
    return [...this.#running.values()].map(({ job }) => job);
  }

  refuseIfBusy(id: string): void {
    if (this.#running.has(id)) {
      throw new UserError("The tutor is already working on that.", "Wait for it, or stop it.");
    }
    if (this.#running.size >= LIMITS.answersAtOnce) {
      throw new UserError(
        `The tutor is already working on ${LIMITS.answersAtOnce} things.`,
        "Wait for one, or stop one.",
      );
    }
  }

  start(
    about: Pick<Job, "id" | "inputId" | "kind">,
    work: (running: JobContext) => Promise<void>,
  ): void {
    this.refuseIfBusy(about.id);
    const job = { ...about, text: "", activity: "Thinking" };
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, this.#closing]);
    this.#send({ type: "job", job });
    const ended = work({ job, signal, update: (changes) => this.#update(job, changes) }).then(
      () => this.#end(job),
      (error: unknown) => this.#end(job, signal.aborted ? undefined : explain(error)),
    );
    this.#running.set(job.id, { job, stop, ended });
  }

  stop(id: string): void {
    this.#running.get(id)?.stop.abort();
  }

  /** Those on one input, or else all. Resolves once they have recorded what they had. */
  async stopAll(inputId?: string): Promise<void> {
    const all = [...this.#running.values()];
    const running = all.filter(({ job }) => inputId === undefined || job.inputId === inputId);
    for (const { stop } of running) stop.abort();
    await Promise.all(running.map(({ ended }) => ended));
  }

  #update(job: Job, { text = job.text, activity = job.activity }: Partial<Job>): void {
    const hasOnlyGrown = text.startsWith(job.text);
    const delta = text.slice(job.text.length);
    if (hasOnlyGrown && delta !== "") this.#send({ type: "text", id: job.id, delta });
    const isChanged = !hasOnlyGrown || activity !== job.activity;
    Object.assign(job, { text, activity });
    if (isChanged) this.#send({ type: "job", job });
  }

  #end({ id }: Job, error?: string): void {
    this.#running.delete(id);
    this.#send({ type: "ended", id, error });
  }
}
