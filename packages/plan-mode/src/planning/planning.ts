import type { Host } from "@pugi/host/contract/host";
import type { Child } from "@pugi/host/contract/runner";
import { explain, UsageError, UserError } from "@pugi/toolkit/errors";
import pLimit from "p-limit";
import type { PlanProject } from "../config/project.ts";
import { type Activity, Planner } from "../planners/planner.ts";
import { plannerInstructions, questionPrompt, recap, taskPrompt } from "../planners/prompts.ts";
import { sandboxOf } from "../planners/protections.ts";
import { findRunner } from "../planners/runners.ts";
import { checkPlan } from "../plans/check.ts";
import type {
  PlannerAnswer,
  Author,
  Ending,
  PlanEvent,
  RunEvent,
  PlannerConfig,
  Slot,
} from "../runs/events.ts";
import { applyEvent, findPlan, type PlanRun } from "../runs/run.ts";
import { appendEvent, readRun } from "../runs/store.ts";
import type { Sandbox } from "../shell/policy/sandbox.ts";

/** `event` is absent when only a planner's activity changed. */
export type Listener = (event?: RunEvent) => void;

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
        slot: config.slot,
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
    const planner = this.#planner(slot);
    if (planner.activity) return;
    const attempt = planner
      .work({ prompt: () => taskPrompt(this.run) }, ({ text, model, usage }, done) => {
        const seconds = (Date.now() - done.startedAt) / 1000;
        const steps = done.steps.slice(0, MAX_KEPT_STEPS);
        return this.#record(this.#planEvent(slot, text, { model, usage, seconds, steps }));
      })
      .catch((error) =>
        this.#record({ type: "failed", time: Date.now(), slot, reason: explain(error) }),
      )
      .finally(() => this.#attempts.delete(attempt));
    this.#attempts.add(attempt);
  }

  /** Resolves when every planner has given its plan or failed. */
  async planned(): Promise<void> {
    await Promise.all(this.#attempts);
  }

  async ask(slot: Slot, question: string, signal?: AbortSignal): Promise<PlannerAnswer> {
    const planner = this.#planner(slot);
    if (!planner.activity && !findPlan(this.run, slot)) {
      throw new UserError(`Planner ${slot} has no plan to answer for.`, "Retry it first.");
    }
    const prompt = (remembers: boolean) =>
      [...(remembers ? [] : [recap(this.run, slot)]), questionPrompt(question)].join("\n\n");
    return planner.work({ question, prompt, signal }, async ({ text, usage }) => {
      const time = Date.now();
      const answer: PlannerAnswer = { type: "answer", time, slot, question, answer: text, usage };
      await this.#record(answer);
      return answer;
    });
  }

  /** Its author still has the text, so a plan M that the disk refuses is an error. */
  saveMerged(markdown: string): Promise<void> {
    const event = this.#planEvent("M", markdown);
    return this.#onDisk(async () => {
      await appendEvent(this.project.root, this.run.id, event);
      this.#apply(event);
    });
  }

  end(how: Ending): Promise<void> {
    return this.#record({ type: "ended", time: Date.now(), how });
  }

  async resume(): Promise<void> {
    if (this.run.ended) await this.#record({ type: "resumed", time: Date.now() });
  }

  /** Takes in what another process has added to the run, and options that have changed. */
  refresh(project: PlanProject): Promise<void> {
    this.project = project;
    return this.#onDisk(async () => {
      if (this.#hasUnsaved) return;
      this.run = (await readRun(this.project.root, this.run.id)) ?? this.run;
    });
  }

  /** Ends the planners' work and processes. */
  async closePlanners(): Promise<void> {
    await Promise.all(Array.from(this.#planners.values(), (planner) => planner.close()));
    await this.planned();
  }

  #planner(slot: Slot): Planner {
    const planner = this.#planners.get(slot);
    if (planner) return planner;
    throw new UsageError(`This run has no planner ${slot}.`, "Name planner A.");
  }

  async #startChild({ runner, model, effort, extraTools }: PlannerConfig): Promise<Child> {
    const { root, grants, options } = this.project;
    const [found, sandbox, { shellTool }] = await Promise.all([
      findRunner(runner, this.host, extraTools.length > 0),
      this.sandbox(),
      import("../shell/tool.ts"),
    ]);
    const shell = shellTool({ root, grants, sandbox, timeoutSeconds: options.commandSeconds });
    return found.start({
      model,
      effort,
      instructions: plannerInstructions(options.instructions),
      ...(this.run.tools.includes("read") && { repository: root }),
      ...(this.run.tools.includes("shell") && { tools: { shell } }),
      ...(extraTools.length > 0 && { extraTools }),
    });
  }

  #planEvent(author: Author, markdown: string, work?: PlanEvent["work"]): PlanEvent {
    const check = checkPlan(markdown, this.project.root);
    return { type: "plan", time: Date.now(), author, markdown, check, work };
  }

  /** A plan that the disk refuses was still paid for, so it is shown and kept in memory. */
  #record(event: RunEvent): Promise<void> {
    return this.#onDisk(async () => {
      await appendEvent(this.project.root, this.run.id, event).catch((error: unknown) => {
        this.#hasUnsaved = true;
        this.host.note(`This run is not fully saved. ${explain(error)}`);
      });
      this.#apply(event);
    });
  }

  #apply(event: RunEvent): void {
    applyEvent(this.run, event);
    this.#emit(event);
  }

  #emit(event?: RunEvent): void {
    for (const listener of this.#listeners) listener(event);
  }
}
