import type { Host, Ui } from "@pugi/host/contract/host";
import { pickerScreen } from "@pugi/toolkit/terminal/picker";
import { clip, wrapWords } from "@pugi/toolkit/terminal/row";
import type { Choice, Frame, Input, Screen, Size } from "@pugi/toolkit/terminal/screen";
import type { Palette } from "@pugi/toolkit/terminal/style";
import { printableLine } from "@pugi/toolkit/text/printable";
import { taskLine } from "../runs/run.ts";

export type Show = NonNullable<Ui["show"]>;

export interface Page {
  top: string[];
  /** Gets the number of rows that are left for it. */
  body: (height: number) => string[];
  bottom: string[];
}

/** Lays out a screen, with `bottom` on its last rows. */
export function drawPage({ top, body, bottom }: Page, { width, height }: Size): string[] {
  const room = Math.max(1, height - top.length - bottom.length);
  const rows = [...top, ...padded(body(room), room), ...bottom];
  return rows.slice(0, height).map((row) => clip(row, width, "…"));
}

export function padded(rows: string[], height: number): string[] {
  return Array.from({ length: height }, (_, index) => rows[index] ?? "");
}

export function titleRow(title: string, task: string, { bold, accent }: Palette): string {
  return `${bold(accent(title))}  ${printableLine(taskLine({ task }, 200))}`;
}

/** Keys and what they do, on as many rows as they need. */
export function keyRows(keys: string[], width: number, { muted }: Palette): string[] {
  const unbroken = keys.map((key) => key.replaceAll(" ", "\u00a0")).join(" · ");
  return wrapWords(unbroken, width).map((row) => muted(row.replaceAll("\u00a0", " ")));
}

/** One row with as many of `wanted` as fit before `always`. */
export function keyRow(
  wanted: string[],
  always: string[],
  width: number,
  { muted }: Palette,
): string {
  const rowOf = (keys: string[]) => [...keys, ...always].join(" · ");
  const fitting = wanted.filter((_, index) => rowOf(wanted.slice(0, index + 1)).length <= width);
  return muted(rowOf(fitting));
}

export function keyOf(input: Input): string | undefined {
  return input.type === "key" ? input.key : undefined;
}

/** A list of actions that takes a screen's place until one is chosen. */
export class Menu {
  screen: Screen | undefined;

  open(title: string, choices: Choice<() => void>[], frame: Omit<Frame<never>, "close">): void {
    this.screen = pickerScreen(title, choices, {
      get theme() {
        return frame.theme;
      },
      redraw: () => frame.redraw(),
      suspend: (work) => frame.suspend(work),
      close: (action) => {
        this.screen = undefined;
        action?.();
      },
    });
  }
}

/** What a screen started in the background ends with the screen. */
export async function whileOpen<Result>(
  host: Host,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const closed = new AbortController();
  try {
    return await work(AbortSignal.any([host.signal, closed.signal]));
  } finally {
    closed.abort();
  }
}
