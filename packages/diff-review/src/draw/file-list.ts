import { basename, dirname } from "node:path/posix";
import { spread } from "@pugi/host/terminal/row";
import { printableLine } from "@pugi/host/text/printable";
import type { FileDiff } from "../changes/file.ts";
import type { Viewer } from "../viewer/viewer.ts";
import { countsOf } from "./items.ts";
import type { Styles } from "./theme.ts";

/** Not U+2713: that could be an emoji, and Pi takes 20 ms to decide on the first one it meets. */
const TICK = "√";

export function drawFileList(
  viewer: Viewer,
  styles: Styles,
  width: number,
  height: number,
): string[] {
  const { document, list, review } = viewer;
  list.count = document.files.length;
  list.index = viewer.viewport.cursor.file;
  const { start, end } = list.window(height);

  function row(file: FileDiff, isCurrent: boolean): string {
    const { success, warning, muted, accent, selected } = styles;
    const pointer = isCurrent && viewer.isInList ? accent("▌") : " ";
    const viewed = review.progress.isViewed(review.source, file) ? success(TICK) : " ";
    const threads = document.threadsIn(file).filter((thread) => !thread.isResolved).length;
    const counts = [threads > 0 && warning(`●${threads}`), countsOf([file], styles)];
    // The name comes first, so that it is the folder that a narrow list cuts short.
    const folder = dirname(file.path) === "." ? "" : muted(printableLine(dirname(file.path)));
    const name = printableLine(basename(file.path)) + (file.path.endsWith("/") ? "/" : "");
    const text = spread(
      `${pointer}${viewed} ${name} ${folder}`,
      `${counts.filter(Boolean).join(" ")} `,
      width,
    );
    return isCurrent ? selected(text) : text;
  }
  return document.files
    .slice(start, end)
    .map((file, offset) => row(file, start + offset === list.index));
}
