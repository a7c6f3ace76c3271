import type { Child, ChildEvent, Reply, Usage } from "@pugi/host/contract/runner";
import { UserError } from "@pugi/toolkit/errors";
import { checkLength, MAX_TEXT_LENGTH } from "../plans/check.ts";
import { paragraphs } from "../plans/report.ts";
import { sectionTexts } from "../plans/sections.ts";

/** What a planner is doing right now. */
export interface Activity {
  /** Absent while it writes its plan. */
  question?: string;
  startedAt: number;
  steps: string[];
  text: string;
  /** A plan that it wrote before a further tool call. */
  draft?: string;
  usage?: Usage;
}

export interface PlannerRequest {
  question?: string;
  prompt: string;
  /** Goes before the prompt, for a child that has answered nothing yet. */
  recap?: string;
  signal?: AbortSignal;
}

export interface PlannerSetup {
  minutes: () => number;
  startChild: () => Promise<Child>;
  onChange: () => void;
}

const MAX_STEP_LENGTH = 200;

/** One planner's child. It does one thing at a time, and keeps its context until it is closed. */
export class Planner {
  activity: Activity | undefined;
  readonly #setup: PlannerSetup;
  #child: Child | undefined;
  #remembers = false;
  #stop = new AbortController();
  #settled: Promise<unknown> = Promise.resolve();

  constructor(setup: PlannerSetup) {
    this.#setup = setup;
  }

  /** For an idle planner. It counts as busy until `keep` has stored the reply. */
  work<Kept>(
    request: PlannerRequest,
    keep: (reply: Reply, done: Activity) => Promise<Kept>,
  ): Promise<Kept> {
    const activity = { question: request.question, startedAt: Date.now(), steps: [], text: "" };
    this.activity = activity;
    this.#setup.onChange();

    const work = this.#ask(request, activity)
      .then((reply) => keep(reply, activity))
      .finally(() => {
        this.activity = undefined;
        this.#setup.onChange();
      });
    this.#settled = work.catch(() => {});
    return work;
  }

  /** Ends its work and its processes. It can be given new work afterwards. */
  async close(): Promise<void> {
    this.#stop.abort(new UserError("It was stopped.", "Retry it to get a plan."));
    this.#stop = new AbortController();
    await this.#settled;
    const child = this.#child;
    this.#child = undefined;
    this.#remembers = false;
    await child?.close();
  }

  async #ask(request: PlannerRequest, activity: Activity): Promise<Reply> {
    const { startChild, onChange } = this.#setup;
    const minutes = this.#setup.minutes();
    const deadline = new AbortController();
    const late = new UserError(
      `It took over ${minutes} minutes.`,
      "Retry, or raise plannerMinutes.",
    );
    const timer = setTimeout(() => deadline.abort(late), minutes * 60_000);
    const signal = AbortSignal.any(
      [this.#stop.signal, deadline.signal, request.signal ?? []].flat(),
    );
    const onEvent = (event: ChildEvent) => {
      follow(activity, event);
      onChange();
    };
    try {
      this.#child ??= await startChild();
      signal.throwIfAborted();
      const prompt = paragraphs(!this.#remembers && request.recap, request.prompt);
      const reply = await this.#child.ask(prompt, { signal, onEvent });
      this.#remembers = true;
      checkLength(reply.text, request.question === undefined ? "plan" : "answer");
      return reply;
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      clearTimeout(timer);
    }
  }
}

function follow(activity: Activity, event: ChildEvent): void {
  switch (event.type) {
    case "message":
      if (!event.isRetry && sectionTexts(activity.text).size > 1) activity.draft = activity.text;
      activity.text = "";
      return;
    case "text":
      activity.text += event.delta.slice(0, MAX_TEXT_LENGTH - activity.text.length);
      return;
    case "tool":
      activity.steps.push(`${event.name} ${event.summary}`.trim().slice(0, MAX_STEP_LENGTH));
      return;
    case "usage":
      activity.usage = event.usage;
  }
}
