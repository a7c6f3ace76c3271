import type { Usage } from "@pugi/host/contract/runner";
import { UsageError, UserError } from "@pugi/toolkit/errors";
import { truncate } from "@pugi/toolkit/text/format";
import type { PlanComment } from "./comments.ts";
import type {
  PlannerAnswer,
  Author,
  Ending,
  PlanEvent,
  PlanRef,
  CommentEvent,
  RunEvent,
  Slot,
  StartedEvent,
} from "./events.ts";

/** What a run's events add up to. */
export interface PlanRun extends Omit<StartedEvent, "type"> {
  id: string;
  /** Every version, oldest first. */
  plans: Record<Author, PlanEvent[]>;
  answers: PlannerAnswer[];
  comments: PlanComment[];
  /** The comments that each author was last sent and has yet to answer, in the order sent. */
  awaited: Partial<Record<Author, string[]>>;
  /** Why a planner's last attempt gave no plan. */
  failures: Partial<Record<Slot, string>>;
  /** While this is absent, the agent's edit tools are held. */
  ended?: Ending;
}

/** One version of one author's plan. */
export interface Plan extends PlanEvent {
  version: number;
}

export function beginRun(id: string, event: StartedEvent): PlanRun {
  const { type: _, ...started } = event;
  const plans = { A: [], B: [], M: [] };
  return { id, ...started, plans, answers: [], comments: [], awaited: {}, failures: {} };
}

export function applyEvent(run: PlanRun, event: RunEvent): void {
  switch (event.type) {
    case "plan":
      return applyPlan(run, event);
    case "comment":
      return applyComment(run, event);
    case "sent":
      return markSent(run, event.to, event.ids);
    case "answer":
      run.answers.push(event);
      return;
    case "failed":
      run.failures[event.slot] = event.reason;
      return markSent(run, event.slot, []);
    case "ended":
      run.ended = event.how;
      return;
    case "resumed":
      delete run.ended;
      return;
    case "started":
  }
}

function applyPlan(run: PlanRun, event: PlanEvent): void {
  const { author, replies = [] } = event;
  const by = { author, version: run.plans[author].push(event) };
  if (author !== "M") delete run.failures[author];
  for (const { id, text } of replies) {
    const comment = run.comments.find((each) => each.id === id);
    // One that was edited after it was sent is a draft again, which the reply does not answer.
    if (comment?.sentTo) comment.reply ??= { by, text };
  }
  if (!event.editedByUser) markSent(run, author, []);
}

function applyComment({ comments }: PlanRun, event: CommentEvent): void {
  const { type: _, ...comment } = event;
  const index = comments.findIndex(({ id }) => id === comment.id);
  const replacement = comment.text === "" ? [] : [comment];
  if (index < 0) comments.push(...replacement);
  else comments.splice(index, 1, ...replacement);
}

/** What the author was sent before and has not answered becomes a draft again. */
function markSent(run: PlanRun, author: Author, ids: string[]): void {
  run.awaited[author] = ids;
  for (const comment of run.comments) {
    if (ids.includes(comment.id)) comment.sentTo = author;
    else if (comment.sentTo === author && !comment.reply) delete comment.sentTo;
  }
}

export function findPlan(run: PlanRun, author: Author, version?: number): Plan | undefined {
  const number = version ?? run.plans[author].length;
  const event = run.plans[author][number - 1];
  return event && { ...event, version: number };
}

/** The newest version of each plan that exists. */
export function latestPlans(run: PlanRun): Plan[] {
  return (["A", "B", "M"] as const).flatMap((author) => findPlan(run, author) ?? []);
}

/** `A`, or `M2` for an author who has several versions. */
export function planName(run: PlanRun, { author, version }: PlanRef): string {
  return run.plans[author].length > 1 ? `${author}${version}` : author;
}

/** The plan that a user or an agent named. With no name it is M, or the only plan there is. */
export function namedPlan(run: PlanRun, name?: string): Plan {
  const plans = latestPlans(run);
  const [, letter, version] = /^([ABM])(\d+)?$/.exec(name?.toUpperCase() ?? "") ?? [];
  const obvious = plans.length === 1 ? plans[0] : findPlan(run, "M");
  const named = letter && findPlan(run, letter as Author, version ? Number(version) : undefined);
  const plan = name === undefined ? obvious : named;
  if (plan) return plan;

  if (plans.length === 0) {
    throw new UserError("This run has no plan yet.", "Wait for a planner, or retry one.");
  }
  const choices = plans.map((each) => planName(run, each)).join(" or ");
  const problem = name === undefined ? "There are several plans." : `There is no plan ${name}.`;
  throw new UsageError(problem, `Name ${choices}.`);
}

/** What a planner has spent on its plans and answers, plus `current` work. */
export function usageOf(run: PlanRun, slot: Slot, current?: Usage): Usage {
  const spent = [
    ...run.plans[slot].map(({ work }) => work?.usage),
    ...run.answers.filter((answer) => answer.slot === slot).map(({ usage }) => usage),
    current,
  ].filter((usage) => usage !== undefined);
  const sum = (key: keyof Usage) => spent.reduce((total, usage) => total + (usage[key] ?? 0), 0);
  const isPriced = spent.some(({ costUsd }) => costUsd !== undefined);
  return {
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    ...(isPriced && { costUsd: sum("costUsd") }),
  };
}

export function taskLine({ task }: Pick<PlanRun, "task">, length = 80): string {
  return truncate(task.trim().replace(/\s+/g, " "), length);
}
