import type { Usage } from "@pugi/host/contract/runner";
import { UsageError, UserError } from "@pugi/toolkit/errors";
import type { Answer, Author, Ending, Plan, RunEvent, Slot, Started } from "./events.ts";

/** What a run's events add up to. */
export interface Run extends Omit<Started, "type"> {
  id: string;
  /** Every version, oldest first. */
  plans: Record<Author, Plan[]>;
  answers: Answer[];
  /** Why a planner's last attempt gave no plan. */
  failures: Partial<Record<Slot, string>>;
  /** While this is absent, the agent's edit tools are held. */
  ended?: Ending;
}

/** One version of one author's plan. */
export interface Draft extends Plan {
  version: number;
}

export function beginRun(id: string, { time, task, tools, planners }: Started): Run {
  return {
    id,
    time,
    task,
    tools,
    planners,
    plans: { A: [], B: [], M: [] },
    answers: [],
    failures: {},
  };
}

export function applyEvent(run: Run, event: RunEvent): void {
  switch (event.type) {
    case "plan":
      run.plans[event.author].push(event);
      if (event.author !== "M") delete run.failures[event.author];
      return;
    case "answer":
      run.answers.push(event);
      return;
    case "failed":
      run.failures[event.slot] = event.reason;
      return;
    case "ended":
      run.ended = event.how;
      return;
    case "resumed":
      delete run.ended;
      return;
    case "started":
  }
}

export function findDraft(run: Run, author: Author, version?: number): Draft | undefined {
  const number = version ?? run.plans[author].length;
  const plan = run.plans[author][number - 1];
  return plan && { ...plan, version: number };
}

/** The newest version of each plan that exists. */
export function latestDrafts(run: Run): Draft[] {
  return (["A", "B", "M"] as const).flatMap((author) => findDraft(run, author) ?? []);
}

/** `A`, or `M2` for an author who has several versions. */
export function draftName(run: Run, { author, version }: Draft): string {
  return run.plans[author].length > 1 ? `${author}${version}` : author;
}

/** The plan that a user or an agent named. With no name it is M, or the only plan there is. */
export function namedDraft(run: Run, name?: string): Draft {
  const drafts = latestDrafts(run);
  const [, letter, version] = /^([ABM])(\d+)?$/.exec(name?.toUpperCase() ?? "") ?? [];
  const obvious = drafts.length === 1 ? drafts[0] : findDraft(run, "M");
  const named = letter && findDraft(run, letter as Author, version ? Number(version) : undefined);
  const draft = name === undefined ? obvious : named;
  if (draft) return draft;

  if (drafts.length === 0) {
    throw new UserError("This run has no plan yet.", "Wait for a planner, or retry one.");
  }
  const choices = drafts.map((each) => draftName(run, each)).join(" or ");
  const problem = name === undefined ? "There are several plans." : `There is no plan ${name}.`;
  throw new UsageError(problem, `Name ${choices}.`);
}

/** What a planner has spent on its plans and answers, plus `current` work. */
export function usageOf(run: Run, slot: Slot, current?: Usage): Usage {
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
