import { markdownRows } from "@pugi/toolkit/markdown/render";
import { spread, wrapWords } from "@pugi/toolkit/terminal/row";
import type { Size } from "@pugi/toolkit/terminal/screen";
import type { Palette, Style } from "@pugi/toolkit/terminal/style";
import { printable, printableLine } from "@pugi/toolkit/text/printable";
import type { Planning } from "../planning/planning.ts";
import { type PlannerState, stateOf } from "../planning/status.ts";
import * as report from "../plans/report.ts";
import type { Author } from "../runs/events.ts";
import { findPlan, type Plan, planName, usageOf } from "../runs/run.ts";
import { planItems } from "./plan-items.ts";
import { planChanges, planText } from "./plan-text.ts";
import type { Item } from "./reader/item.ts";

const NO_ITEMS: Item[] = [];

/** One author's column: its activity while it works, then one version of its plan. */
export class Pane {
  readonly author: Author;
  readonly #planning: Planning;
  /** Absent while it follows the newest. */
  #version: number | undefined;
  /** Absent until the user says. A revision shows its changes, and any other version does not. */
  #showsChanges: boolean | undefined;
  // Laid out only when needed, since the other pane redraws while it streams.
  readonly #text = lastResult<Item[]>();
  readonly #items = lastResult<Item[]>();

  constructor(author: Author, planning: Planning) {
    this.author = author;
    this.#planning = planning;
  }

  get plan(): Plan | undefined {
    return findPlan(this.#planning.run, this.author, this.#version);
  }

  /** The version that the one in view can be compared with. */
  get basis(): Plan | undefined {
    const { plan } = this;
    if (!plan) return undefined;
    const { author, version } = plan.basis ?? { ...plan, version: plan.version - 1 };
    return findPlan(this.#planning.run, author, version);
  }

  get hasVersions(): boolean {
    return this.#planning.run.plans[this.author].length > 1;
  }

  get showsChanges(): boolean {
    return this.basis !== undefined && (this.#showsChanges ?? this.plan?.basis !== undefined);
  }

  toggleChanges(): void {
    this.#showsChanges = !this.showsChanges;
  }

  stepVersion(step: number): void {
    const newest = this.#planning.run.plans[this.author].length;
    const version = Math.max(1, (this.#version ?? newest) + step);
    this.#version = version >= newest ? undefined : version;
    this.#showsChanges = undefined;
  }

  /** The same array for as long as nothing in it has changed. */
  items(width: number, colors: Palette, hiddenId?: string): Item[] {
    if (this.#planning.activityOf(this.author)) return NO_ITEMS;
    const { run } = this.#planning;
    const { plan } = this;
    const basis = this.showsChanges ? this.basis : undefined;
    const text = this.#text([plan?.markdown, basis?.markdown, width, colors], () => {
      const current = planText(plan?.markdown ?? "", width, colors);
      return basis
        ? planChanges(planText(basis.markdown, width, colors), current, colors)
        : current;
    });

    const failure = this.author === "M" ? undefined : run.failures[this.author];
    const problem = failure ?? (plan ? undefined : "It was interrupted, or runs elsewhere.");
    const comments = JSON.stringify(run.comments.filter(({ id }) => id !== hiddenId));
    return this.#items([text, plan?.version, problem, comments, run.answers.length], () => [
      ...(problem
        ? [{ key: "problem", rows: wrapWords(colors.error(printable(problem)), width) }]
        : []),
      ...(plan ? planItems(plan, text, { run, width, colors }, hiddenId) : []),
    ]);
  }

  header(width: number, colors: Palette): string[] {
    const { run } = this.#planning;
    const { plan, basis } = this;
    const activity = this.#planning.activityOf(this.author);
    const planner = run.planners.find(({ slot }) => slot === this.author);
    const state = stateOf(this.#planning, this.author);
    const seconds = activity ? (Date.now() - activity.startedAt) / 1000 : plan?.work?.seconds;
    const versions = run.plans[this.author].length;
    const facts = [
      versions > 1 && `version ${plan?.version} of ${versions}`,
      plan?.editedByUser && "your edit",
      !activity && basis && this.showsChanges && `changes since ${planName(run, basis)}`,
      seconds !== undefined && report.durationLabel(seconds),
      planner && report.usageLabel(usageOf(run, planner.slot, activity?.usage)),
    ];
    const who = planner ? printableLine(report.plannerLabel(planner)) : "your agent";
    return [
      spread(`${colors.bold(this.author)}  ${who}`, stateStyle(state, colors)(state), width),
      colors.muted(facts.filter(Boolean).join(" · ")),
    ];
  }

  /** Only the end of the text can be in view, so only that is laid out. */
  activityRows({ width, height }: Size, colors: Palette): string[] | undefined {
    const activity = this.#planning.activityOf(this.author);
    if (!activity) return undefined;
    const { question, steps, text } = activity;
    const tail = text
      .slice(-width * height)
      .split("\n")
      .slice(-height)
      .join("\n");
    const rows = [
      ...(question === undefined ? [] : [colors.bold(printableLine(question))]),
      ...steps.slice(-height).map((step) => colors.muted(`· ${printableLine(step)}`)),
      ...markdownRows(tail, width, colors),
    ];
    return rows.length > 0 ? rows.slice(-height) : [colors.muted("Thinking…")];
  }
}

export function stateStyle(state: PlannerState, { accent, success, error }: Palette): Style {
  if (state === "ready") return success;
  return state === "failed" || state === "unfinished" ? error : accent;
}

/** Computes a value again only when one of its inputs differs from the last time. */
export function lastResult<Value>(): (inputs: unknown[], compute: () => Value) => Value {
  let last: { inputs: unknown[]; value: Value } | undefined;
  return (inputs, compute) => {
    if (!last?.inputs.every((input, index) => input === inputs[index])) {
      last = { inputs, value: compute() };
    }
    return last.value;
  };
}
