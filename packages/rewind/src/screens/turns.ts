import type { Frame, Screen } from "@pugi/host/contract/ui";
import type { Store } from "../helpers/snapshot/store.ts";
import { readPatch } from "../preview/diff.ts";
import { type Stop, stopDetail, timeOf, titleOf } from "../timeline.ts";
import { browserScreen, CLOSING_KEYS } from "./browser.ts";

/** Picks a checkpoint, showing for each what changed after it. */
export function turnsScreen(
  store: Store,
  stops: Stop[],
  session: string | undefined,
  frame: Frame<Stop | undefined>,
): Screen {
  const details = new Map<Stop, string>();
  return browserScreen(
    {
      items: stops,
      title: () => "Rewind the files to",
      hint: "enter preview the restore · esc close",
      row(stop, { muted }) {
        const detail = details.get(stop) ?? stopDetail(store, stop, session);
        details.set(stop, detail);
        return `${muted(timeOf(stop.checkpoint))}  ${titleOf(stop.checkpoint)}  ${muted(detail)}`;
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
