import type { Frame, Screen } from "@pugi/toolkit/terminal/screen";
import { withCommas } from "@pugi/toolkit/text/format";
import type { RawPath } from "../helpers/snapshot/paths.ts";
import type { Store } from "../helpers/snapshot/store.ts";
import { readPatch } from "../preview/diff.ts";
import type { Preview } from "../preview/preview.ts";
import { changeColumns } from "../preview/text.ts";
import { browserScreen, CLOSING_KEYS } from "./browser.ts";

/** Ticks the files to restore, and closes with the paths that are not ticked. */
export function filesScreen(
  store: Store,
  { changes, trees }: Preview,
  frame: Frame<RawPath[] | undefined>,
): Screen {
  const columns = changeColumns(changes);
  let declined = new Set<RawPath>();
  return browserScreen(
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
