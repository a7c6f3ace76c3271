import { clip } from "@pugi/toolkit/terminal/row";
import type { Frame, Screen } from "@pugi/toolkit/terminal/screen";
import { withCommas } from "@pugi/toolkit/text/format";
import type { RawPath } from "../helpers/snapshot/base/paths.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { readPatch } from "../history/diff.ts";
import { changeColumns } from "../report/preview.ts";
import type { Preview } from "../restore/preview.ts";
import { diffListScreen, CLOSING_KEYS } from "./diff-list.ts";

/** A long path must leave room for the tick, the action, the size and the "!". */
const BESIDE_PATH = 30;

/** Closes with the paths that the user has ticked. */
export function filesScreen(
  store: Store,
  { changes, optional, trees }: Preview,
  { startsTicked }: { startsTicked: boolean },
  frame: Frame<Set<RawPath> | undefined>,
): Screen {
  const items = [...changes, ...optional];
  const columns = changeColumns(items);
  // An ignored file that has changed is only ever ticked by itself.
  const usual = changes.map(({ path }) => path);
  let ticked = new Set(startsTicked ? usual : []);
  return diffListScreen(
    {
      items,
      title: () => `Restore ${withCommas(ticked.size)} of ${withCommas(items.length)}`,
      hint: "space tick · a all · enter restore · esc back",
      row(change, colors, width) {
        const { action, path, size, warning } = columns(change);
        const tick = ticked.has(change.path) ? "[x]" : "[ ]";
        const name = clip(path, Math.max(width - BESIDE_PATH, BESIDE_PATH), "…");
        return `${tick} ${colors.muted(action)}  ${name}  ${colors.muted(size)}  ${colors.warning(warning)}`;
      },
      async patch({ path, isIgnored }, maxBytes) {
        if (isIgnored) return ["Git ignores this path, so its content is not shown."];
        return readPatch(store, trees, { path, maxBytes });
      },
      press(key, { path }) {
        if (key === " " && !ticked.delete(path)) ticked.add(path);
        else if (key === "a") {
          ticked = new Set(usual.every((other) => ticked.has(other)) ? [] : usual);
        } else if (key === "enter") frame.close(ticked);
        else if (CLOSING_KEYS.has(key)) frame.close(undefined);
      },
    },
    frame,
  );
}
