import { clip, fit } from "@pugi/toolkit/terminal/row";
import type { Frame, Screen } from "@pugi/toolkit/terminal/screen";
import { palette } from "@pugi/toolkit/terminal/style";
import { KEYMAP, shownKeys } from "../viewer/keymap.ts";

const COLUMN_WIDTH = 56;
const KEYS_WIDTH = 9;
const SCROLL_KEYS: Record<string, number> = { j: 1, down: 1, k: -1, up: -1 };

export function helpScreen(frame: Frame<void>): Screen {
  let top = 0;
  return {
    render({ width, height }) {
      const { bold, accent, muted } = palette(frame.theme);
      const groups = Object.entries(KEYMAP).map(([title, bindings]) => [
        "",
        ` ${bold(title)}`,
        ...bindings.map((binding) => {
          return `  ${accent(fit(shownKeys(binding).join(" "), KEYS_WIDTH))}${binding.does}`;
        }),
      ]);
      const rows =
        width < 2 * COLUMN_WIDTH
          ? groups.flat()
          : beside(groups.slice(0, 2).flat(), groups.slice(2).flat());
      const room = height - 1;
      top = Math.max(0, Math.min(top, rows.length - room));
      const scrolling = rows.length > room ? "j k scroll · " : "";
      const heading = ` ${bold("Keys")}  ${muted(`${scrolling}any other key goes back`)}`;
      return [heading, ...rows.slice(top, top + room)].map((row) => clip(row, width, "…"));
    },
    handle(input) {
      const step = input.type === "key" ? SCROLL_KEYS[input.key] : undefined;
      if (input.type === "wheel") top += input.rows;
      else if (step) top += step;
      else frame.close();
    },
  };
}

function beside(left: string[], right: string[]): string[] {
  const length = Math.max(left.length, right.length);
  return Array.from(
    { length },
    (_, row) => fit(left[row] ?? "", COLUMN_WIDTH) + (right[row] ?? ""),
  );
}
