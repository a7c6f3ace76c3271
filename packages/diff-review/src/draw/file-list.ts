import { basename, dirname } from "node:path/posix";
import { spread } from "@pugi/toolkit/terminal/row";
import { printableLine } from "@pugi/toolkit/text/printable";
import { type FileDiff, isReviewable } from "../changes/file.ts";
import { countsOf, type FileFacts, hunksViewed, nameOf, TICK } from "../paint/items.ts";
import type { Styles } from "../paint/theme.ts";
import type { Viewer } from "../viewer/viewer.ts";

interface RowState extends FileFacts {
  width: number;
  isCurrent: boolean;
  hasPointer: boolean;
  threads: number;
}

export function drawFileList(
  viewer: Viewer,
  styles: Styles,
  width: number,
  height: number,
): string[] {
  const { document, list } = viewer;
  list.count = document.files.length;
  list.index = viewer.viewport.cursor.file;
  const { start, end } = list.window(height);
  return document.files.slice(start, end).map((file, offset) => {
    const isCurrent = start + offset === list.index;
    return drawRow(file, styles, {
      width,
      isCurrent,
      hasPointer: isCurrent && viewer.isInList,
      ...viewer.factsOf(file),
      threads: document.threadsIn(file).filter((thread) => !thread.isResolved).length,
    });
  });
}

function drawRow(file: FileDiff, styles: Styles, state: RowState): string {
  const { success, warning, muted, accent, selected } = styles;
  const pointer = state.hasPointer ? accent("▌") : " ";
  const viewed = state.isViewed && isReviewable(file) ? success(TICK) : " ";
  const hunks = hunksViewed(file, state);
  const counts = [
    state.isUnplanned && warning("!"),
    state.threads > 0 && warning(`●${state.threads}`),
    !file.repository && file.entry.status !== "unchanged" && warning("not shown"),
    hunks === undefined ? countsOf([file], styles) : muted(hunks),
  ];
  // The name comes first, so that it is the folder that a narrow list cuts short.
  const folder = dirname(file.path) === "." ? "" : muted(printableLine(dirname(file.path)));
  const name = nameOf(basename(file.path)) + (file.path.endsWith("/") ? "/" : "");
  const text = spread(
    `${pointer}${viewed} ${name} ${folder}`,
    `${counts.filter(Boolean).join(" ")} `,
    state.width,
  );
  return state.isCurrent ? selected(text) : text;
}
