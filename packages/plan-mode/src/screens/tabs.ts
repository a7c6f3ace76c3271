import { fit, spread } from "@pugi/toolkit/terminal/row";
import type { Size } from "@pugi/toolkit/terminal/screen";
import type { Palette } from "@pugi/toolkit/terminal/style";
import { printableLine } from "@pugi/toolkit/text/printable";
import type { Planning } from "../planning/planning.ts";
import { stateOf } from "../planning/status.ts";
import { compareFiles, COMPARISON_LABELS } from "../plans/report.ts";
import type { Author, RunEvent } from "../runs/events.ts";
import { latestPlans, type Plan, type PlanRun } from "../runs/run.ts";
import { padded } from "./page.ts";
import { lastResult, Pane, stateStyle } from "./pane.ts";
import type { Item } from "./reader/item.ts";
import { GUTTER, Reader } from "./reader/reader.ts";

/** Each tab keeps its place. The table of files has no pane. */
interface Tab {
  name: string;
  panes: Pane[];
  reader: Reader;
}

interface Marks {
  pattern?: RegExp;
  /** The comment that is being typed. */
  commentId?: string;
}

const MIN_PANE_WIDTH = 48;
const DIVIDER = " │ ";
const HEADER_ROWS = 3;
/** In fewer rows than this, the plans need them all. */
const MIN_HEIGHT_FOR_SUMMARY = 26;

/** The board's tabs: two plans side by side where they fit, each plan alone, and the table of files. */
export class Tabs {
  readonly #planning: Planning;
  readonly #all: Tab[];
  readonly #files = lastResult<Item[]>();
  #chosen: Tab;
  #fitsTwo = true;

  constructor(planning: Planning) {
    const tab = (name: string, panes: Pane[]) => ({ name, panes, reader: new Reader() });
    const planners = planning.run.planners.map(({ slot }) => new Pane(slot, planning));
    const both = tab("Side by side", planners);
    const merged = tab("M", [new Pane("M", planning)]);
    this.#planning = planning;
    this.#all = [
      both,
      ...planners.map((pane) => tab(pane.author, [pane])),
      merged,
      tab("Files", []),
    ];
    this.#chosen = planning.run.plans.M.length > 0 ? merged : both;
  }

  get shown(): Tab[] {
    const { run } = this.#planning;
    const isShown: Record<string, boolean> = {
      "Side by side": run.planners.length > 1 && this.#fitsTwo,
      M: run.plans.M.length > 0,
      Files: latestPlans(run).length > 1,
    };
    return this.#all.filter(({ name }) => isShown[name] ?? true);
  }

  /** Where two plans do not fit, the one with the cursor stands for both. */
  get current(): Tab {
    const chosen = this.#chosen;
    if (this.shown.includes(chosen)) return chosen;
    return this.#tabOf(chosen.panes[chosen.reader.column]?.author) ?? chosen;
  }

  /** The pane with the cursor. */
  get pane(): Pane | undefined {
    const { panes, reader } = this.current;
    return panes[reader.column];
  }

  step(step: number): void {
    const { shown, current } = this;
    current.reader.select(false);
    this.#chosen = shown.at((shown.indexOf(current) + step) % shown.length) ?? current;
  }

  /** Brings an author's pane into view, unless it is there. */
  show(author: Author): void {
    if (this.current.panes.some((pane) => pane.author === author)) return;
    this.#chosen = this.#tabOf(author) ?? this.#chosen;
  }

  /** A new version is read from its top, and an answer from its start. */
  follow(event: RunEvent): void {
    if (event.type !== "plan" && event.type !== "answer") return;
    const author = event.type === "plan" ? event.author : event.slot;
    for (const { panes, reader } of this.#all) {
      const column = panes.findIndex((pane) => pane.author === author);
      if (column < 0) continue;
      if (event.type === "answer") {
        reader.reveal(column, ({ key }) => key === `answer ${event.time}`);
      } else if (panes.length === 1 || event.basis) {
        // The other planner's first plan must not take the cursor from someone who is reading.
        reader.reveal(column, () => true);
      }
      panes[column]?.stepVersion(Infinity);
    }
  }

  /** Call this first in a draw. It decides which tabs there are, and what the cursor is on. */
  update(width: number, colors: Palette, hiddenId?: string): void {
    this.#fitsTwo = width >= 2 * MIN_PANE_WIDTH + DIVIDER.length;
    const { panes, reader } = this.current;
    const plans = latestPlans(this.#planning.run);
    const textWidth = Math.max(1, this.#columnWidth(width) - GUTTER);
    const versions = plans.map(({ version }) => version).join();
    reader.update(
      panes.length > 0
        ? panes.map((pane) => pane.items(textWidth, colors, hiddenId))
        : [this.#files([colors, versions], () => fileItems(plans, colors))],
    );
  }

  bar(width: number, colors: Palette): string {
    const labels = this.shown.map((tab) => {
      if (tab === this.current) return colors.inverse(` ${tab.name} `);
      const [pane, second] = tab.panes;
      const isElsewhere = pane && !second && !this.current.panes.includes(pane);
      const state = isElsewhere ? stateOf(this.#planning, pane.author) : "ready";
      return state === "ready"
        ? ` ${tab.name} `
        : ` ${tab.name} ${stateStyle(state, colors)(state)} `;
    });
    return spread(labels.join(""), colors.muted(this.#planning.run.ended ?? ""), width);
  }

  render(size: Size, colors: Palette, { pattern, commentId }: Marks): string[] {
    const { run } = this.#planning;
    const { panes, reader } = this.current;
    const hasSummary = panes.length > 1 && size.height >= MIN_HEIGHT_FOR_SUMMARY;
    const summary = hasSummary ? comparisonRows(run, size.width, colors) : [];
    const width = this.#columnWidth(size.width);
    const height = Math.max(1, size.height - HEADER_ROWS - summary.length);
    const plans = latestPlans(run);

    const marksItem = commentId !== undefined;
    const columns = reader
      .render({ width, height }, colors, { pattern, marksItem })
      .map((rows, at) => {
        const pane = panes[at];
        const header = pane?.header(width, colors) ?? filesHeader(plans, colors);
        return {
          header,
          body: padded(pane?.activityRows({ width, height }, colors) ?? rows, height),
        };
      });
    const joined = (part: "header" | "body") =>
      (columns[0]?.[part] ?? []).map((_, row) => {
        const cells = columns.map((column) => fit(column[part][row] ?? "", width, "…"));
        return cells.join(colors.muted(DIVIDER));
      });
    const more = reader.rowsBelow > 0 ? ` ↓ ${reader.rowsBelow} more` : "";
    const rule = colors.muted(more.padStart(size.width, "─"));
    return [...joined("header"), rule, ...joined("body"), ...summary];
  }

  #columnWidth(width: number): number {
    return this.current.panes.length > 1 ? Math.floor((width - DIVIDER.length) / 2) : width;
  }

  #tabOf(author?: Author): Tab | undefined {
    return this.#all.find(({ name }) => name === author);
  }
}

function comparisonRows(run: PlanRun, width: number, { bold, muted }: Palette): string[] {
  const comparison = compareFiles(run);
  if (!comparison) return [];
  const rows = COMPARISON_LABELS.map(([key, label]) => {
    const paths = printableLine(comparison[key].slice(0, width).join("  "));
    return `${bold(label.padEnd(6))} ${muted(String(comparison[key].length).padStart(3))}  ${paths}`;
  });
  return [muted("─".repeat(width)), ...rows];
}

function filesHeader(plans: Plan[], { bold }: Palette): string[] {
  const columns = plans.map(({ author }) => author.padEnd(8)).join("");
  return ["What each plan would do to each file", bold(`${" ".repeat(GUTTER)}${columns}File`)];
}

/** The files that the plans share come first. */
function fileItems(plans: Plan[], { muted }: Palette): Item[] {
  const columns = plans.map(
    ({ check }) => new Map(check.files.map((file) => [file.path, file.change])),
  );
  const shares = (path: string) => columns.filter((column) => column.has(path)).length;
  return [...new Set(columns.flatMap((column) => [...column.keys()]))]
    .toSorted()
    .toSorted((one, other) => shares(other) - shares(one))
    .map((path) => {
      const cells = columns.map((column) => column.get(path)?.padEnd(8) ?? muted("·".padEnd(8)));
      return { key: path, rows: [cells.join("") + printableLine(path)] };
    });
}
