import type { Frame, Screen } from "@pugi/host/contract/ui";
import { clip } from "@pugi/host/terminal/row";
import type { Store } from "../helpers/snapshot/store.ts";
import { readPatch } from "../preview/diff.ts";
import { type Stop, stopDetail, timeOf, titleOf } from "../timeline.ts";
import { browserScreen, CLOSING_KEYS } from "./browser.ts";

/** A long prompt must leave room for the names of the files. */
const SHARE_FOR_TITLE = 0.45;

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
      row(stop, { muted }, width) {
        const detail = details.get(stop) ?? stopDetail(store, stop, session);
        details.set(stop, detail);
        const title = clip(titleOf(stop.checkpoint), Math.floor(width * SHARE_FOR_TITLE), "…");
        return `${muted(timeOf(stop.checkpoint))}  ${title}  ${muted(detail)}`;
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
