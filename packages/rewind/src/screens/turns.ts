import { clip } from "@pugi/toolkit/terminal/row";
import type { Frame, Screen } from "@pugi/toolkit/terminal/screen";
import type { Store } from "../helpers/snapshot/store.ts";
import { readPatch } from "../preview/diff.ts";
import { type Stop, stopDetail, timeOf, titleOf } from "../timeline.ts";
import { browserScreen, CLOSING_KEYS } from "./browser.ts";

export interface Picker {
  title: string;
  stops: Stop[];
  /** The index of the row that it opens on. */
  selected: number;
  /** The user's own session. */
  session: string | undefined;
}

/** A long prompt must leave room for the names of the files. */
const SHARE_FOR_TITLE = 0.45;

/** Picks a checkpoint, showing for each what changed after it. */
export function turnsScreen(
  store: Store,
  { title, stops, selected, session }: Picker,
  frame: Frame<Stop | undefined>,
): Screen {
  const details = new Map<Stop, string>();
  return browserScreen(
    {
      items: stops,
      selected,
      title: () => title,
      hint: "enter preview the restore · esc close",
      row(stop, { muted }, width) {
        const detail = details.get(stop) ?? stopDetail(store, stop, session);
        details.set(stop, detail);
        const name = clip(titleOf(stop.checkpoint), Math.floor(width * SHARE_FOR_TITLE), "…");
        return `${muted(timeOf(stop.checkpoint))}  ${name}  ${muted(detail)}`;
      },
      patch: ({ span }, maxBytes) => readPatch(store, span, { maxBytes }),
      press(key, stop) {
        if (key === "enter") frame.close(stop);
        else if (CLOSING_KEYS.has(key)) frame.close(undefined);
      },
    },
    frame,
  );
}
