import { fit } from "@pugi/toolkit/terminal/row";
import type { Size } from "@pugi/toolkit/terminal/screen";
import { printableLine } from "@pugi/toolkit/text/printable";
import type { FileDiff } from "../changes/file.ts";
import type { Position } from "../document/document.ts";
import { hasChange, type DocumentItem } from "../document/items.ts";
import type { Styles } from "../paint/theme.ts";
import type { Viewer } from "../viewer/viewer.ts";
import { drawStatus, drawTitle } from "./bars.ts";
import { drawFileList } from "./file-list.ts";

const BARS = 2;
const MIN_WIDTH_FOR_LIST = 110;
const MAX_LIST_WIDTH = 36;

/** The file list stands beside the diff where there is room, and else takes its place on demand. */
export function divide({ width, height }: Size): { listWidth: number; pane: Size } {
  const listWidth =
    width < MIN_WIDTH_FOR_LIST ? 0 : Math.min(MAX_LIST_WIDTH, Math.floor(width / 4));
  const paneWidth = listWidth === 0 ? width : width - listWidth - 1;
  return { listWidth, pane: { width: paneWidth, height: Math.max(1, height - BARS) } };
}

export function drawScreen(viewer: Viewer, size: Size): string[] {
  const { styles } = viewer;
  const body = drawBody(viewer, styles, size);
  const rows = [
    drawTitle(viewer, styles, size.width),
    ...body,
    drawStatus(viewer, styles, size.width),
  ];
  return size.height > BARS ? rows : rows.slice(1, 1 + size.height);
}

function drawBody(viewer: Viewer, styles: Styles, size: Size): string[] {
  const { listWidth, pane } = divide(size);
  function filled(rows: string[], width: number): string[] {
    const blank = Array<string>(Math.max(0, pane.height - rows.length)).fill(" ".repeat(width));
    return [...rows.slice(0, pane.height), ...blank];
  }

  if (viewer.document.files.length === 0) {
    const { isLoading, source } = viewer.review;
    const text = isLoading ? "Reading the changes…" : `No changes ${printableLine(source.title)}.`;
    return filled([fit("", size.width), fit(`  ${text}`, size.width, "…")], size.width);
  }
  if (listWidth === 0 && viewer.isInList) {
    return filled(drawFileList(viewer, styles, size.width, pane.height), size.width);
  }
  const diff = filled(drawDiff(viewer, pane.height), pane.width);
  if (listWidth === 0) return diff;
  const list = filled(drawFileList(viewer, styles, listWidth, pane.height), listWidth);
  const divider = styles.muted("│");
  return list.map((row, index) => row + divider + diff[index]);
}

function drawDiff(viewer: Viewer, height: number): string[] {
  const { viewport, document, review } = viewer;
  const placed = viewport.layout();
  const rows: string[] = [];
  const top = placed[0]?.position;
  const isCursorOnTop = top?.file === viewport.cursor.file && top.index === viewport.cursor.index;
  const stickyHeader: Position | undefined =
    top && top.index > 0 && !isCursorOnTop ? { ...top, index: 0 } : undefined;

  for (const { position, rows: own, row } of placed) {
    rows.push(...own.slice(Math.max(0, -row)));
    const file = document.files[position.file];
    const isCovered = stickyHeader !== undefined && row + own.length <= 1;
    if (!file || isCovered || review.progress.isViewed(review.source, file)) continue;
    if (showsChange(file, document.itemsOf(position.file), position.index)) {
      review.progress.see(review.source, file);
    }
  }
  if (stickyHeader) rows.splice(0, 1, ...viewer.draw(stickyHeader));
  return rows.slice(0, height);
}

/** A file counts as viewed once some of its change was drawn, or all that there is to draw of it. */
function showsChange(file: FileDiff, items: DocumentItem[], index: number): boolean {
  const item = items[index];
  if (item?.kind !== "code") return item?.kind === "notice" || file.hunks.length === 0;
  if (hasChange({ old: item.old?.line, new: item.new?.line })) return true;
  // Context is all there is where white space is ignored and nothing else has changed.
  return !items.some((other) => other.kind === "code" && other.startsChange);
}
