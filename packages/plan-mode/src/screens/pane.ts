import { clip, spread, wrapWords } from "@pugi/toolkit/terminal/row";
import type { Size } from "@pugi/toolkit/terminal/screen";
import type { Palette } from "@pugi/toolkit/terminal/style";
import { printable, printableLine } from "@pugi/toolkit/text/printable";
import type { Activity } from "../planners/planner.ts";
import type { Planning } from "../planning/planning.ts";
import { type PlannerState, stateOf } from "../planning/status.ts";
import * as report from "../plans/report.ts";
import type { Author } from "../runs/events.ts";
import { type Plan, findPlan, usageOf } from "../runs/run.ts";
import { markdownRows } from "./markdown.ts";

const HEADER_ROWS = 3;

/** One author's column: its activity while it works, then its plan and its answers. */
export class Pane {
  readonly author: Author;
  readonly #planning: Planning;
  /** Absent while it follows the newest. */
  #version: number | undefined;
  #top = 0;
  #drawn: { key: string; colors?: Palette; rows: string[] } = { key: "", rows: [] };
  #answersSeen: number;

  constructor(author: Author, planning: Planning) {
    this.author = author;
    this.#planning = planning;
    this.#answersSeen = report.answersOf(planning.run, author).length;
  }

  get plan(): Plan | undefined {
    return findPlan(this.#planning.run, this.author, this.#version);
  }

  scroll(rows: number): void {
    this.#top = Math.max(0, this.#top + rows);
  }

  stepVersion(step: number): void {
    const newest = this.#planning.run.plans[this.author].length;
    const version = Math.max(1, (this.#version ?? newest) + step);
    this.#version = version >= newest ? undefined : version;
  }

  render({ width, height }: Size, colors: Palette): string[] {
    const size = { width, height: Math.max(0, height - HEADER_ROWS) };
    const activity = this.#planning.activityOf(this.author);
    const body = activity ? activityRows(activity, size, colors) : this.#planRows(size, colors);
    const hidden = activity ? 0 : this.#drawn.rows.length - this.#top - size.height;
    const more = hidden > 0 ? colors.muted(`↓ ${hidden} more`) : "";
    return [...this.#header(width, colors), spread("", more, width), ...body];
  }

  #header(width: number, colors: Palette): string[] {
    const { run } = this.#planning;
    const { plan } = this;
    const activity = this.#planning.activityOf(this.author);
    const planner = run.planners.find(({ slot }) => slot === this.author);
    const state = stateOf(this.#planning, this.author);
    const seconds = activity ? (Date.now() - activity.startedAt) / 1000 : plan?.work?.seconds;
    const versions = run.plans[this.author].length;
    const facts = [
      seconds !== undefined && report.durationLabel(seconds),
      planner && report.usageLabel(usageOf(run, planner.slot, activity?.usage)),
      versions > 1 && `version ${plan?.version} of ${versions}`,
    ];
    const who = planner ? printableLine(report.plannerLabel(planner)) : "your agent";
    const title = `${colors.bold(this.author)}  ${who}`;
    return [
      spread(title, stateStyle(state, colors)(state), width),
      clip(colors.muted(facts.filter(Boolean).join(" · ")), width, "…"),
    ];
  }

  /** Laid out once for each text and width, since the other pane redraws while it streams. */
  #planRows({ width, height }: Size, colors: Palette): string[] {
    const { run } = this.#planning;
    const { plan } = this;
    const answers = report.answersOf(run, this.author);
    const failure = this.author === "M" ? undefined : run.failures[this.author];
    const key = [width, plan?.version, answers.length, failure].join();

    if (key !== this.#drawn.key || colors !== this.#drawn.colors) {
      const problem = failure ?? (plan ? undefined : "It was interrupted, or runs elsewhere.");
      const warnings = plan?.check.warnings ?? [];
      const blocks = [
        problem ? wrapWords(colors.error(printable(problem)), width) : [],
        warnings.flatMap((each) =>
          wrapWords(colors.warning(`! ${each.replaceAll("`", "")}`), width),
        ),
        plan ? markdownRows(plan.markdown.trim(), width, colors) : [],
        ...answers.map((answer) => markdownRows(report.answerReport(answer), width, colors)),
      ].filter((block) => block.length > 0);
      const rows = blocks.flatMap((block, index) => (index === 0 ? block : ["", ...block]));
      if (answers.length > this.#answersSeen) {
        this.#top = rows.length - (blocks.at(-1)?.length ?? 0);
      }
      this.#answersSeen = answers.length;
      this.#drawn = { key, colors, rows };
    }
    this.#top = Math.max(0, Math.min(this.#top, this.#drawn.rows.length - height));
    return this.#drawn.rows.slice(this.#top, this.#top + height);
  }
}

/** Only the end of the text can be in view, so only that is laid out. */
function activityRows(activity: Activity, { width, height }: Size, colors: Palette): string[] {
  const question =
    activity.question === undefined ? [] : [colors.bold(printableLine(activity.question))];
  const steps = activity.steps
    .slice(-height)
    .map((step) => colors.muted(`· ${printableLine(step)}`));
  const tail = activity.text
    .slice(-width * height)
    .split("\n")
    .slice(-height)
    .join("\n");
  const text = tail === "" ? [] : markdownRows(tail, width, colors);
  const rows = [...question, ...steps, ...text];
  return rows.length > 0 ? rows.slice(-height) : [colors.muted("Thinking…")];
}

function stateStyle(
  state: PlannerState,
  { accent, success, error }: Palette,
): (text: string) => string {
  if (state === "ready") return success;
  return state === "planning" || state === "answering" ? accent : error;
}
