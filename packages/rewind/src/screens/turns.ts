import { memoize } from "@pugi/toolkit/maps";
import { clip } from "@pugi/toolkit/terminal/row";
import type { Frame, Screen } from "@pugi/toolkit/terminal/screen";
import { searchLeftOut } from "../helpers/snapshot/left-out-folders.ts";
import type { Head } from "../helpers/snapshot/objects/manifest.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { drawableTrees, readPatch } from "../history/diff.ts";
import type { TimelineEntry } from "../history/timeline.ts";
import { keptLines } from "../report/preview.ts";
import { entryDetail, timeOf, titleOf } from "../report/timeline.ts";
import type { KeptPath } from "../restore/scope.ts";
import { CLOSING_KEYS, diffListScreen } from "./diff-list.ts";

export interface TurnPicker {
  title: string;
  entries: TimelineEntry[];
  /** The index of the row that it opens on. */
  selected: number;
  /** Where the user is now. */
  here: { session?: string; head?: Head };
}

const MAX_LEFT_OUT_ROWS = 5;
/** A long prompt must leave room for the names of the files. */
const SHARE_FOR_TITLE = 0.45;

/** Picks a checkpoint, showing for each what changed after it. */
export function turnsScreen(
  store: Store,
  { title, entries, selected, here }: TurnPicker,
  frame: Frame<TimelineEntry | undefined>,
): Screen {
  const detailOf = memoize((entry: TimelineEntry) => entryDetail(store, entry, here));
  return diffListScreen(
    {
      items: entries,
      selected,
      title: () => title,
      hint: "enter preview the restore · esc close",
      row(entry, { muted }, width) {
        const name = clip(titleOf(entry.checkpoint), Math.floor(width * SHARE_FOR_TITLE), "…");
        return `${muted(timeOf(entry.checkpoint))}  ${name}  ${muted(detailOf(entry))}`;
      },
      async patch({ span }, maxBytes) {
        const { changes } = await searchLeftOut(store, span.from, span.to);
        const { withheld, ...trees } = await drawableTrees(store, span);
        const named = new Map<string, KeptPath>([
          ...withheld.map((path) => [path, { path, reason: "ignored" }] as const),
          ...changes.map((change) => [change.path, change] as const),
        ]);
        return [
          ...keptLines("Changed, and in no diff", [...named.values()], {
            limit: MAX_LEFT_OUT_ROWS,
          }),
          ...(await readPatch(store, trees, { maxBytes })),
        ];
      },
      press(key, entry) {
        if (key === "enter") frame.close(entry);
        else if (CLOSING_KEYS.has(key)) frame.close(undefined);
      },
    },
    frame,
  );
}
