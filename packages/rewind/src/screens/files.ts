import type { Frame, Screen } from "@pugi/toolkit/terminal/screen";
import { withCommas } from "@pugi/toolkit/text/format";
import type { RawPath } from "../helpers/snapshot/base/paths.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { readPatch } from "../history/diff.ts";
import { changeColumns } from "../report/preview.ts";
import type { Preview } from "../restore/preview.ts";
import { diffListScreen, CLOSING_KEYS } from "./diff-list.ts";

/** Ticks the files to restore, and closes with the paths that are not ticked. */
export function filesScreen(
  store: Store,
  { changes, trees }: Preview,
  frame: Frame<RawPath[] | undefined>,
): Screen {
  const columns = changeColumns(changes);
  let declined = new Set<RawPath>();
  return diffListScreen(
    {
      items: changes,
      title: () =>
        `Restore ${withCommas(changes.length - declined.size)} of ${withCommas(changes.length)}`,
      hint: "space tick · a all · enter restore · esc back",
      row(change, colors) {
        const { action, path, size, warning } = columns(change);
        const tick = declined.has(change.path) ? "[ ]" : "[x]";
        return `${tick} ${colors.muted(action)}  ${path}  ${colors.muted(size)}  ${colors.warning(warning)}`;
      },
      patch: ({ path }, maxBytes) => readPatch(store, trees, { path, maxBytes }),
      press(key, { path }) {
        if (key === " " && !declined.delete(path)) declined.add(path);
        else if (key === "a") {
          declined = new Set(declined.size > 0 ? [] : changes.map((change) => change.path));
        } else if (key === "enter") frame.close([...declined]);
        else if (CLOSING_KEYS.has(key)) frame.close(undefined);
      },
    },
    frame,
  );
}
