import { basename, dirname } from "node:path/posix";
import { spread } from "@pugi/toolkit/terminal/row";
import { printableLine } from "@pugi/toolkit/text/printable";
import type { FileDiff } from "../changes/file.ts";
import type { Viewer } from "../viewer/viewer.ts";
import { countsOf } from "./items.ts";
import type { Styles } from "./theme.ts";

interface Look {
  width: number;
  isCurrent: boolean;
  hasPointer: boolean;
  isViewed: boolean;
  threads: number;
}

/** Not U+2713: that could be an emoji, and Pi takes 20 ms to decide on the first one it meets. */
const TICK = "√";

/** Most keys change no row of the list. */
const drawn = new WeakMap<FileDiff, { key: string; row: string }>();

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
  return document.files.slice(start, end).map((file, offset) => {
    const isCurrent = start + offset === list.index;
    return rememberedRow(file, styles, {
      width,
      isCurrent,
      hasPointer: isCurrent && viewer.isInList,
      isViewed: review.progress.isViewed(review.source, file),
      threads: document.threadsIn(file).filter((thread) => !thread.isResolved).length,
    });
  });
}

function rememberedRow(file: FileDiff, styles: Styles, look: Look): string {
  const { width, isCurrent, hasPointer, isViewed, threads } = look;
  const key = `${styles.theme} ${width} ${isCurrent} ${hasPointer} ${isViewed} ${threads}`;
  const known = drawn.get(file);
  if (known?.key === key) return known.row;
  const row = drawRow(file, styles, look);
  drawn.set(file, { key, row });
  return row;
}

function drawRow(file: FileDiff, styles: Styles, look: Look): string {
  const { success, warning, muted, accent, selected } = styles;
  const pointer = look.hasPointer ? accent("▌") : " ";
  const viewed = look.isViewed ? success(TICK) : " ";
  const counts = [look.threads > 0 && warning(`●${look.threads}`), countsOf([file], styles)];
  // The name comes first, so that it is the folder that a narrow list cuts short.
  const folder = dirname(file.path) === "." ? "" : muted(printableLine(dirname(file.path)));
  const name = printableLine(basename(file.path)) + (file.path.endsWith("/") ? "/" : "");
  const text = spread(
    `${pointer}${viewed} ${name} ${folder}`,
    `${counts.filter(Boolean).join(" ")} `,
    look.width,
  );
  return look.isCurrent ? selected(text) : text;
}
