import { fit } from "@pugi/toolkit/terminal/row";
import type { Size } from "@pugi/toolkit/terminal/screen";
import type { Palette } from "@pugi/toolkit/terminal/style";
import { printableLine } from "@pugi/toolkit/text/printable";
import type { Planning } from "../planning/planning.ts";
import { compareFiles, COMPARISON_LABELS } from "../plans/report.ts";
import { latestPlans, type PlanRun } from "../runs/run.ts";
import { padded } from "./page.ts";
import { Pane } from "./pane.ts";

/** A tab of the board. */
export interface Tab {
  name: string;
  panes: Pane[];
  render(size: Size, colors: Palette): string[];
  scroll(rows: number): void;
}

const MIN_PANE_WIDTH = 30;

/** Returns a function that gives the tabs there are by now. Each keeps its place when scrolled. */
export function createTabs(planning: Planning): () => Tab[] {
  const planners = planning.run.planners.map(({ slot }) => new Pane(slot, planning));
  const always = [
    ...(planners.length > 1 ? [sideBySide(planners, planning)] : []),
    ...planners.map(alone),
  ];
  const merged = alone(new Pane("M", planning));
  const files = fileTable(planning);
  return () => [
    ...always,
    ...(planning.run.plans.M.length > 0 ? [merged] : []),
    ...(latestPlans(planning.run).length > 1 ? [files] : []),
  ];
}

function alone(pane: Pane): Tab {
  return {
    name: pane.author,
    panes: [pane],
    render: (size, colors) => pane.render(size, colors),
    scroll: (rows) => pane.scroll(rows),
  };
}

function sideBySide(panes: Pane[], planning: Planning): Tab {
  return {
    name: "Side by side",
    panes,
    scroll: (rows) => panes.forEach((pane) => pane.scroll(rows)),
    render(size, colors) {
      const summary = comparisonRows(planning.run, size.width, colors);
      const height = Math.max(0, size.height - summary.length);
      const width = Math.floor((size.width - 3) / 2);
      if (width < MIN_PANE_WIDTH) {
        const half = { width: size.width, height: Math.floor(height / 2) };
        return [
          ...panes.flatMap((pane) => padded(pane.render(half, colors), half.height)),
          ...summary,
        ];
      }
      const [left = [], right = []] = panes.map((pane) => pane.render({ width, height }, colors));
      const rows = padded(left, height).map((row, index) => {
        return `${fit(row, width, "…")} ${colors.muted("│")} ${right[index] ?? ""}`;
      });
      return [...rows, ...summary];
    },
  };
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

/** What each plan would do to each file, those that the plans share first. */
function fileTable(planning: Planning): Tab {
  let top = 0;
  return {
    name: "Files",
    panes: [],
    scroll: (rows) => (top = Math.max(0, top + rows)),
    render({ height }, { bold, muted }) {
      const plans = latestPlans(planning.run);
      const columns = plans.map(
        ({ check }) => new Map(check.files.map((file) => [file.path, file.change])),
      );
      const shares = (path: string) => columns.filter((column) => column.has(path)).length;
      const paths = [...new Set(columns.flatMap((column) => [...column.keys()]))]
        .toSorted()
        .toSorted((one, other) => shares(other) - shares(one));

      top = Math.max(0, Math.min(top, paths.length - height + 1));
      const rows = paths.slice(top, top + height - 1).map((path) => {
        const cells = columns.map((column) => column.get(path)?.padEnd(8) ?? muted("·".padEnd(8)));
        return cells.join("") + printableLine(path);
      });
      return [bold(`${plans.map(({ author }) => author.padEnd(8)).join("")}File`), ...rows];
    },
  };
}
