import { printable, printableLine } from "../text/printable.ts";
import { ListCursor } from "./list.ts";
import { clip, fit, wrapWords } from "./row.ts";
import type { Choice, Frame, Screen } from "./screen.ts";
import { palette } from "./style.ts";
import { TextField } from "./text-field.ts";

const LONGEST_SHORT_LIST = 5;
const ROWS_AROUND_LIST = 3;

/** The screen behind `Ui.select`. The title may run to several lines. */
export function pickerScreen<Value>(
  title: string,
  choices: Choice<Value>[],
  frame: Frame<Value | undefined>,
): Screen {
  const filter = new TextField();
  const cursor = new ListCursor(choices.length);
  const filterHint = choices.length > LONGEST_SHORT_LIST ? "type to filter · " : "";
  const hint = `↑↓ move · ${filterHint}enter choose · esc back`;
  let shown = choices;
  /** Where the list was last drawn: its first row, and the choices in view. */
  let drawn = { row: 0, start: 0, end: 0 };

  function choiceRow({ label, detail }: Choice<Value>, isSelected: boolean, width: number): string {
    const { accent, muted, selected } = palette(frame.theme);
    const text = printableLine(label) + (detail ? `  ${muted(printableLine(detail))}` : "");
    if (!isSelected) return clip(`  ${text}`, width, "…");
    return selected(fit(`${accent("›")} ${text}`, width, "…"));
  }

  /** A choice may be costly, so it takes a second click. */
  function click(row: number): void {
    const index = drawn.start + row - drawn.row;
    if (index < drawn.start || index >= drawn.end) return;
    if (index === cursor.index) frame.close(shown[index]?.value);
    else cursor.index = index;
  }

  return {
    render({ width, height }) {
      const { bold, muted } = palette(frame.theme);
      const roomForList = Math.min(choices.length, Math.ceil(height / 3));
      const roomForTitle = Math.max(1, height - ROWS_AROUND_LIST - roomForList);
      const [first = "", ...others] = printable(title).split("\n");
      const heading = wrapWords([bold(first), ...others].join("\n"), width);
      if (heading.length > roomForTitle) heading.splice(roomForTitle - 1, Infinity, muted("…"));

      const { start, end } = cursor.window(Math.max(1, height - heading.length - ROWS_AROUND_LIST));
      drawn = { row: heading.length + 1, start, end };
      const list = shown
        .slice(start, end)
        .map((choice, offset) => choiceRow(choice, start + offset === cursor.index, width));
      const position = end - start < shown.length ? `${cursor.index + 1}/${shown.length} · ` : "";
      const rows = [
        ...heading,
        filter.text === "" ? "" : `${muted("Filter:")} ${filter.render(width - 8).join("")}`,
        ...(shown.length > 0 ? list : [muted("  Nothing matches.")]),
        "",
        muted(position + hint),
      ];
      return rows.slice(0, height).map((row) => clip(row, width));
    },

    handle(input) {
      if (input.type === "click") return click(input.row);
      const key = input.type === "key" ? input.key : undefined;
      const choice = shown[cursor.index];
      const filtered = filter.text;
      // Elsewhere Space ticks a row, so here it must not start a filter.
      if (key === " " && filtered === "") return;
      if (key === "escape" || key === "ctrl+c") frame.close(undefined);
      else if (key === "enter" && choice) frame.close(choice.value);
      else if (key !== "home" && key !== "end" && filter.handle(input)) {
        if (filter.text === filtered) return;
        shown = choices.filter((candidate) => matches(candidate, filter.text));
        cursor.count = shown.length;
        cursor.index = 0;
      } else cursor.handle(input);
    },
  };
}

function matches({ label, detail = "" }: Choice<unknown>, filter: string): boolean {
  const text = `${label} ${detail}`.toLowerCase();
  const words = filter.toLowerCase().split(" ");
  return words.every((word) => text.includes(word));
}
