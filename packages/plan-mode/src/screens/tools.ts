import { messageOf } from "@pugi/toolkit/errors";
import { ListCursor } from "@pugi/toolkit/terminal/list";
import { fit, wrapWords } from "@pugi/toolkit/terminal/row";
import type { Frame, Screen } from "@pugi/toolkit/terminal/screen";
import { type Palette, palette } from "@pugi/toolkit/terminal/style";
import { printableLine } from "@pugi/toolkit/text/printable";
import { jevService } from "../config/options.ts";
import type { PlanProject } from "../config/project.ts";
import { suggestTools } from "../planners/jev.ts";
import { sandboxOf, protectionsLabel, wideningLabel } from "../planners/protections.ts";
import type { ToolRow, ToolSelection } from "../planners/tool-selection.ts";
import { plannerLabel } from "../plans/report.ts";
import type { PlannerChoice } from "../runs/events.ts";
import { drawPage, keyOf, keyRows, titleRow } from "./page.ts";

export interface ToolsView {
  task: string;
  project: PlanProject;
  planners: PlannerChoice[];
  selection: ToolSelection;
  /** Settles when `selection` has the user's own tools, with any problems in listing them. */
  listed: Promise<string[]>;
  signal: AbortSignal;
}

const KEYS = ["↑↓ move", "space on or off", "enter start planning", "esc back"];
const MAX_NAME_WIDTH = 44;

/** Closes with whether to go on. It never waits for an MCP server or for Jev. */
export function toolsScreen(view: ToolsView, frame: Frame<boolean>): Screen {
  const { task, project, planners, selection, signal } = view;
  const cursor = new ListCursor(0);
  const notes = { listing: "Looking for your MCP tools…", jev: "", protections: "" };

  function note(topic: keyof typeof notes, text: string): void {
    notes[topic] = text;
    if (!signal.aborted) frame.redraw();
  }

  async function askJev(): Promise<void> {
    const service = jevService(project.options);
    if (!service || selection.extras.length === 0 || signal.aborted) return;
    note("jev", "Asking Jev, which is sent the task and the tools' descriptions…");
    try {
      const names = await suggestTools(service, task, selection.extras, signal);
      if (!signal.aborted) selection.suggest(names);
      note("jev", `Jev read the task and suggests ${names.length || "none"} of the tools.`);
    } catch (error) {
      note("jev", `No suggestion from Jev: ${messageOf(error)}.`);
    }
  }

  void sandboxOf(project).then((sandbox) => note("protections", protectionsLabel(sandbox)));
  void view.listed.then((problems) => {
    const none = selection.extras.length === 0 ? "You have no MCP tools for these planners." : "";
    note("listing", problems.join(" ") || none);
    return askJev();
  });

  return {
    render(size) {
      const colors = palette(frame.theme);
      const rows = selection.rows();
      cursor.count = rows.length;
      const nameWidth = Math.min(MAX_NAME_WIDTH, Math.max(...rows.map(({ name }) => name.length)));
      const reasonWidth = Math.max(...rows.map((row) => reasonOf(row).length));
      const widening = wideningLabel(project, selection.equip(planners)) ?? "";
      const wrapped = (text: string) =>
        text === "" ? [] : wrapWords(printableLine(text.slice(0, 1000)), size.width).slice(0, 3);

      function body(height: number): string[] {
        const { start, end } = cursor.window(height);
        return rows.slice(start, end).map((row, offset) => {
          const text = toolRow(row, nameWidth, reasonWidth, colors);
          if (start + offset !== cursor.index) return `  ${text}`;
          return colors.selected(fit(`${colors.accent("›")} ${text}`, size.width, "…"));
        });
      }
      const bottom = [
        ...Object.values(notes).flatMap(wrapped).map(colors.muted),
        ...wrapped(widening).map(colors.warning),
        ...keyRows(KEYS, size.width, colors),
      ];
      const who = printableLine(`For ${planners.map(plannerLabel).join(" and ")}`);
      const top = [titleRow("Tools", task, colors), colors.muted(who), ""];
      return drawPage({ top, body, bottom }, size);
    },

    handle(input) {
      const key = keyOf(input);
      const row = selection.rows()[cursor.index];
      if (key === "escape" || key === "enter") frame.close(key === "enter");
      else if (key === " " && row) selection.choose(row.name, !row.selected);
      else cursor.handle(input);
    },
  };
}

function reasonOf({ reason, widens }: ToolRow): string {
  return widens ? `${reason}; trusted, not checked` : reason;
}

function toolRow(
  row: ToolRow,
  nameWidth: number,
  reasonWidth: number,
  { muted, success, warning }: Palette,
): string {
  const style = row.widens ? warning : success;
  const name = fit(printableLine(row.name), nameWidth, "…");
  const reason = reasonOf(row).padEnd(reasonWidth);
  const description = printableLine(row.description.slice(0, 200).replace(/\s+/g, " "));
  const state = row.selected
    ? `${style("[x]")} ${name}  ${style(reason)}`
    : `[ ] ${name}  ${reason}`;
  return `${state}  ${muted(description)}`;
}
