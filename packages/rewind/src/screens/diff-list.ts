import { explain } from "@pugi/toolkit/errors";
import { ListCursor } from "@pugi/toolkit/terminal/list";
import { clip, fit, spread } from "@pugi/toolkit/terminal/row";
import type { Frame, Input, Screen } from "@pugi/toolkit/terminal/screen";
import { type Palette, palette } from "@pugi/toolkit/terminal/style";
import { printable, printableLine } from "@pugi/toolkit/text/printable";

/** A list above the diff of its selected row. */
export interface DiffList<Item> {
  items: Item[];
  /** The index of the row that it opens on, if not the first. */
  selected?: number;
  title(): string;
  hint: string;
  row(item: Item, colors: Palette, width: number): string;
  patch(item: Item, maxBytes: number): Promise<string[]>;
  /** Gets the keys that neither move nor scroll. */
  press(key: string, item: Item): void;
}

export const CLOSING_KEYS = new Set(["escape", "q", "ctrl+c"]);

const MAX_PATCH_BYTES = 512 * 1024;
const FRAME_ROWS = 3;
const SHARE_FOR_LIST = 0.4;
const FILE_HEADER = /^diff --git "?a\/(.*) "?b\/\1$/;

export function diffListScreen<Item>(
  diffList: DiffList<Item>,
  frame: Pick<Frame<never>, "theme" | "redraw">,
): Screen {
  const { items } = diffList;
  const cursor = new ListCursor(items.length);
  cursor.index = diffList.selected ?? 0;
  let shown: { item: Item; lines: string[] } | undefined;
  let isLoading = false;
  let scroll = 0;
  let paneHeight = 1;

  /** One diff loads at a time, so a held key starts no crowd of processes. */
  async function load(item: Item): Promise<void> {
    isLoading = true;
    const lines = await diffList
      .patch(item, MAX_PATCH_BYTES)
      .catch((error: unknown) => [explain(error)]);
    shown = { item, lines: withoutHeaderNoise(lines) };
    scroll = 0;
    isLoading = false;
    frame.redraw();
  }

  function pane(colors: Palette): string[] {
    const item = items[cursor.index];
    if (!shown || shown.item !== item) {
      if (item && !isLoading) void load(item);
      return [];
    }
    if (shown.lines.length === 0) return [colors.muted("No lines changed.")];
    scroll = Math.max(0, Math.min(scroll, shown.lines.length - paneHeight));
    return shown.lines.slice(scroll, scroll + paneHeight).map((line) => paint(line, colors));
  }

  function scrollStep(input: Input): number | undefined {
    if (input.type !== "key") return input.type === "wheel" ? input.rows : 0;
    const halfPage = Math.ceil(paneHeight / 2);
    if (input.key === "ctrl+d") return halfPage;
    return input.key === "ctrl+u" ? -halfPage : undefined;
  }

  return {
    render({ width, height }) {
      const colors = palette(frame.theme);
      const listHeight = Math.min(items.length, Math.max(1, Math.floor(height * SHARE_FOR_LIST)));
      paneHeight = Math.max(0, height - listHeight - FRAME_ROWS);

      const { start, end } = cursor.window(listHeight);
      const list = items.slice(start, end).map((item, offset) => {
        const text = diffList.row(item, colors, width);
        if (start + offset !== cursor.index) return `  ${text}`;
        return colors.selected(fit(`${colors.accent("›")} ${text}`, width, "…"));
      });
      const diff = pane(colors);
      const rows = [
        spread(
          colors.bold(diffList.title()),
          colors.muted(`${cursor.index + 1}/${items.length}`),
          width,
        ),
        ...list,
        colors.muted("─".repeat(width)),
        ...Array.from({ length: paneHeight }, (_, index) => diff[index] ?? ""),
        colors.muted(`↑↓ move · ^d ^u scroll · ${diffList.hint}`),
      ];
      return rows.slice(0, height).map((row) => clip(row, width, "…"));
    },

    handle(input) {
      const step = scrollStep(input);
      const item = items[cursor.index];
      if (step !== undefined) scroll += step;
      else if (!cursor.handle(input) && input.type === "key" && item) {
        diffList.press(input.key, item);
      }
    },
  };
}

/** Drops the lines of each file's header that only repeat its name or give object ids. */
function withoutHeaderNoise(lines: string[]): string[] {
  let isInHeader = false;
  return lines.filter((line) => {
    if (line.startsWith("diff --git ")) isInHeader = true;
    else if (line.startsWith("@@")) isInHeader = false;
    return !isInHeader || !/^(index|---|\+\+\+) /.test(line);
  });
}

function paint(line: string, colors: Palette): string {
  const name = FILE_HEADER.exec(line)?.[1];
  if (name !== undefined) return colors.bold(printableLine(name.replace(/"$/, "")));
  const text = printable(line).replaceAll("\n", " ");
  if (line.startsWith("+")) return colors.success(text);
  if (line.startsWith("-")) return colors.error(text);
  return line.startsWith(" ") ? text : colors.muted(text);
}
