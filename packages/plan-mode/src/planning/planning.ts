import type { Host } from "@pugi/host/contract/host";
import type { Child } from "@pugi/host/contract/runner";
import { explain, UsageError, UserError } from "@pugi/toolkit/errors";
import { wakeHooks } from "@pugi/toolkit/storage/idle-hooks";
import pLimit from "p-limit";
import type { PlanProject } from "../config/project.ts";
import { type Activity, Planner, type PlannerRequest } from "../planners/planner.ts";
import { questionPrompt, recap, revisionPrompt, taskPrompt } from "../planners/prompts.ts";
import { sandboxOf } from "../planners/protections.ts";
import { checkPlan } from "../plans/check.ts";
import { paragraphs } from "../plans/report.ts";
import { readRevision } from "../plans/revision.ts";
import { sectionTexts } from "../plans/sections.ts";
import { withOpeningLast, withoutWrapper } from "../plans/unwrap.ts";
import { openComments } from "../runs/comments.ts";
import type {
  PlannerAnswer,
  Author,
  CommentEvent,
  Ending,
  PlanEvent,
  RunEvent,
  PlannerConfig,
  Slot,
} from "../runs/events.ts";
import { applyEvent, findPlan, type Plan, type PlanRun } from "../runs/run.ts";
import { appendEvent, readRun } from "../runs/store.ts";
import type { Sandbox } from "../shell/policy/sandbox.ts";

/** `event` is absent when only a planner's activity changed. */
export type Listener = (event?: RunEvent) => void;

type NewVersion = Omit<PlanEvent, "type" | "time" | "author" | "check">;

const MAX_KEPT_STEPS = 200;

/** A run with its planners. Everything that happens to the run goes through here, and to disk. */
export class Planning {
  run: PlanRun;
  project: PlanProject;
  readonly host: Host;
  readonly #planners = new Map<Slot, Planner>();
  readonly #listeners = new Set<Listener>();
  readonly #attempts = new Set<Promise<void>>();
  /** One at a time, so that a refresh cannot undo an event that is being written. */
  readonly #onDisk = pLimit(1);
  #sandbox: Promise<Sandbox | undefined> | undefined;
  #hasUnsaved = false;

  constructor(run: PlanRun, project: PlanProject, host: Host) {
    this.run = run;
    this.project = project;
    this.host = host;
    for (const config of run.planners) {
      const planner = new Planner({
        minutes: () => this.project.options.plannerMinutes,
        startChild: () => this.#startChild(config),
        onChange: () => this.#emit(),
      });
      this.#planners.set(config.slot, planner);
    }
  }

  get isBusy(): boolean {
    return [...this.#planners.values()].some(({ activity }) => activity);
  }

  activityOf(author: Author): Activity | undefined {
    return author === "M" ? undefined : this.#planners.get(author)?.activity;
  }

  sandbox(): Promise<Sandbox | undefined> {
    return (this.#sandbox ??= sandboxOf(this.project));
  }

  /** Returns the function that stops listening. */
  listen(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Sets a planner to work. A failure becomes part of the run, and leaves the other planner alone. */
  plan(slot: Slot): void {
    const read = (text: string) => ({ markdown: withOpeningLast(withoutWrapper(text)) });
    this.#attempt(slot, { prompt: taskPrompt(this.run) }, read);
  }

  /** The same for a new version that deals with the open comments on the planner's plan. */
  revise(slot: Slot): void {
    const plan = this.#planToDiscuss(slot);
    const comments = openComments(this.run, slot);
    const ids = comments.map(({ id }) => id);
    const request = {
      prompt: revisionPrompt(this.run, plan, comments),
      recap: recap(this.run, slot),
    };
    void this.markSent(slot, ids);
    this.#attempt(slot, request, (text) => ({
      ...readRevision(text, ids, plan.markdown),
      basis: { author: slot, version: plan.version },
    }));
  }

  /** Resolves when every planner has given its plan or failed. */
  async planned(): Promise<void> {
    await Promise.all(this.#attempts);
  }

  async ask(slot: Slot, question: string, signal?: AbortSignal): Promise<PlannerAnswer> {
    const prompt = questionPrompt(question, this.#planToDiscuss(slot));
    const request = { question, prompt, recap: recap(this.run, slot), signal };
    return this.#planner(slot).work(request, async ({ text, usage }) => {
      const time = Date.now();
      const answer: PlannerAnswer = { type: "answer", time, slot, question, answer: text, usage };
      await this.#record(answer);
      return answer;
    });
  }

  /** It shows at once, as the user is typing it. */
  comment(comment: Omit<CommentEvent, "type" | "time">): void {
    const event: CommentEvent = { ...comment, type: "comment", time: Date.now() };
    applyEvent(this.run, event);
    void this.#record(event);
  }

  markSent(to: Author, ids: string[]): Promise<void> {
    return this.#record({ type: "sent", time: Date.now(), to, ids });
  }

  /** For M and the user. They still have the text, so a version that the disk refuses is an error. */
  saveVersion(author: Author, version: NewVersion): Promise<void> {
    return this.#onDisk(() => this.#store(this.#planEvent(author, version)));
  }

  end(how: Ending): Promise<void> {
    return this.#record({ type: "ended", time: Date.now(), how });
  }

  async resume(): Promise<void> {
    if (!this.run.ended) return;
    await this.#record({ type: "resumed", time: Date.now() });
    await wakeHooks("plan-mode");
  }

  /** Takes in what another process has added to the run, and options that have changed. */
  refresh(project: PlanProject): Promise<void> {
    this.project = project;
    return this.#onDisk(async () => {
      await this.#reread();
      this.#emit();
    });
  }

  /** Ends the planners' work and processes, and waits until the run is on disk. */
  async closePlanners(): Promise<void> {
    await Promise.all(Array.from(this.#planners.values(), (planner) => planner.close()));
    await this.planned();
    await this.#onDisk(() => {});
  }

  #planner(slot: Slot): Planner {
    const planner = this.#planners.get(slot);
    if (planner) return planner;
    throw new UsageError(`This run has no planner ${slot}.`, "Name planner A.");
  }

  #planToDiscuss(slot: Slot): Plan {
    if (this.#planner(slot).activity) {
      throw new UserError(`Planner ${slot} is busy.`, "Wait for it to finish.");
    }
    const plan = findPlan(this.run, slot);
    if (plan) return plan;
    throw new UserError(`Planner ${slot} has no plan to answer for.`, "Retry it first.");
  }

  #attempt(slot: Slot, request: PlannerRequest, read: (text: string) => NewVersion): void {
    const planner = this.#planner(slot);
    if (planner.activity) return;
    const attempt = planner
      .work(request, ({ text, model, usage }, done) => {
        const seconds = (Date.now() - done.startedAt) / 1000;
        const work = { model, usage, seconds, steps: done.steps.slice(0, MAX_KEPT_STEPS) };
        // A last message such as "The plan above stands" is only a remark on the draft.
        const whole = sectionTexts(text).size > 0 ? text : paragraphs(text, done.draft);
        return this.#record(this.#planEvent(slot, { ...read(whole), work }));
      })
      .catch((error) =>
        this.#record({ type: "failed", time: Date.now(), slot, reason: explain(error) }),
      )
      .finally(() => this.#attempts.delete(attempt));
    this.#attempts.add(attempt);
  }

  async #startChild(config: PlannerConfig): Promise<Child> {
    const { startChild } = await import("../planners/child.ts");
    const sandbox = await this.sandbox();
    return startChild(config, { tools: this.run.tools, project: this.project, sandbox }, this.host);
  }

  #planEvent(author: Author, version: NewVersion): PlanEvent {
    const check = checkPlan(version.markdown, this.project.root);
    return { type: "plan", time: Date.now(), author, ...version, check };
  }

  /** A plan that the disk refuses was still paid for, so it is shown and kept in memory. */
  #record(event: RunEvent): Promise<void> {
    return this.#onDisk(() =>
      this.#store(event).catch((error: unknown) => {
        this.#hasUnsaved = true;
        this.host.note(`This run is not fully saved. ${explain(error)}`);
        this.#apply(event);
      }),
    );
  }

  async #store(event: RunEvent): Promise<void> {
    // Comments name a version by its number, which depends on what other processes have saved.
    if (event.type === "plan") await this.#reread();
    await appendEvent(this.project.root, this.run.id, event);
    this.#apply(event);
  }

  async #reread(): Promise<void> {
    if (!this.#hasUnsaved) this.run = (await readRun(this.project.root, this.run.id)) ?? this.run;
  }

  #apply(event: RunEvent): void {
    applyEvent(this.run, event);
    this.#emit(event);
  }

  #emit(event?: RunEvent): void {
    for (const listener of this.#listeners) listener(event);
  }
}
