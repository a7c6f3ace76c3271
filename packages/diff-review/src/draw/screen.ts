import { fit } from "@pugi/toolkit/terminal/row";
import type { Size } from "@pugi/toolkit/terminal/screen";
import { printableLine } from "@pugi/toolkit/text/printable";
import type { PaneRow } from "../document/viewport.ts";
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

/** The rows of the diff pane, each with the item that it belongs to. */
export function paneRows(viewer: Viewer, height: number): PaneRow[] {
  const { viewport } = viewer;
  const rows = viewport
    .layout()
    .flatMap(({ position, rows: own, row }) =>
      own
        .map((text, part) => ({ position, text, part, parts: own.length }))
        .slice(Math.max(0, -row)),
    );
  const top = rows[0]?.position;
  const isCursorOnTop = top?.file === viewport.cursor.file && top.index === viewport.cursor.index;
  // The header of the file stays in view, over its first row.
  if (top && top.index > 0 && !isCursorOnTop) {
    rows[0] = { position: { ...top, index: 0 }, text: "", part: 0, parts: 1 };
  }
  return rows.slice(0, height);
}

function drawDiff(viewer: Viewer, height: number): string[] {
  const rows = paneRows(viewer, height);
  viewer.lastFrame = { files: viewer.document.files, rows };
  // Threads that are still loading may push these rows off the screen before anyone can read them.
  if (!viewer.review.isLoading) countFrame(viewer);
  // A header counts the hunks that have been viewed, this frame's among them.
  return rows.map(({ position, text }) =>
    position.index === 0 ? viewer.draw(position).join("") : text,
  );
}

/** Counts the rows of the latest frame as viewed. */
export function countFrame(viewer: Viewer): void {
  const { lastFrame, document } = viewer;
  // Once more files have come, its positions may stand for other lines.
  if (lastFrame?.files !== document.files) return;
  for (const row of lastFrame.rows) noteDrawn(viewer, row);
}

/** A line that wraps, or is cut off, counts once both of its ends have been on screen. */
function noteDrawn(viewer: Viewer, { position, part, parts }: PaneRow): void {
  const { review, document, drawnEnds } = viewer;
  const [file, item] = [document.files[position.file], document.itemAt(position)];
  if (file && item?.kind === "header") review.progress.seeHeader(file);
  if (!file || item?.kind !== "code") return;
  const ends = drawnEnds.get(item) ?? { first: false, last: false };
  const inRows = viewer.endsOf(item);
  if (inRows?.first && part === 0) ends.first = true;
  if (inRows?.last && part === parts - 1) ends.last = true;
  drawnEnds.set(item, ends);
  if (!ends.first || !ends.last) return;
  for (const cell of [item.old, item.new]) if (cell) review.progress.seeLine(file, cell.line);
}
