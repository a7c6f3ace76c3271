import { join } from "node:path";
import { isReadOnRequest, WHOLE_REVIEW } from "../changes/file.ts";
import { lastNumber } from "../document/viewport.ts";
import { helpScreen } from "../draw/help.ts";
import type { ActionName } from "../viewer/keymap.ts";
import type { Viewer } from "../viewer/viewer.ts";
import { CLOSE_ACTIONS, runCommandLine, showScope } from "./command-line.ts";
import {
  comment,
  deleteDraft,
  editDraft,
  suggest,
  toggleResolved,
  askToFix,
  commentOnReview,
} from "./commenting.ts";
import {
  search,
  toBottom,
  toFile,
  toHunk,
  toLine,
  toMatch,
  toThread,
  toTop,
} from "./navigation.ts";
import { chooseScope, listThreads } from "./pickers.ts";
import { rejectAtCursor, undo } from "./rejecting.ts";

/** While the promise of an action is pending, further keys wait for it. */
type Action = (viewer: Viewer, count?: number) => Promise<void> | void;

const SIDEWAYS_STEP = 16;

export const ACTIONS: Record<ActionName, Action> = {
  down: (viewer, count = 1) => step(viewer, count),
  up: (viewer, count = 1) => step(viewer, -count),
  halfDown: (viewer, count = 1) => page(viewer, count / 2),
  halfUp: (viewer, count = 1) => page(viewer, -count / 2),
  pageDown: (viewer, count = 1) => page(viewer, count),
  pageUp: (viewer, count = 1) => page(viewer, -count),
  top: (viewer, line) => (line ? toLine(viewer, line) : toTop(viewer)),
  bottom: (viewer, line) => (line ? toLine(viewer, line) : toBottom(viewer)),
  nextHunk: (viewer, count = 1) => toHunk(viewer, 1, count),
  previousHunk: (viewer, count = 1) => toHunk(viewer, -1, count),
  nextFile: (viewer, count = 1) => toFile(viewer, 1, count),
  previousFile: (viewer, count = 1) => toFile(viewer, -1, count),
  nextThread: (viewer, count = 1) => toThread(viewer, 1, count),
  previousThread: (viewer, count = 1) => toThread(viewer, -1, count),
  search: (viewer) => viewer.ask("/", (text) => search(viewer, text)),
  nextMatch: (viewer, count = 1) => toMatch(viewer, 1, count),
  previousMatch: (viewer, count = 1) => toMatch(viewer, -1, count),
  oldSide: (viewer) => void (viewer.side = "old"),
  newSide: (viewer) => void (viewer.side = "new"),
  scrollLeft: (viewer, count = 1) => scrollSideways(viewer, -count),
  scrollRight: (viewer, count = 1) => scrollSideways(viewer, count),
  fileList: (viewer) => void (viewer.isInList = !viewer.isInList),

  select(viewer) {
    viewer.selectionStart = viewer.selectionStart ? undefined : viewer.viewport.cursor;
  },
  comment,
  suggest,
  editDraft,
  deleteDraft,
  commentOnReview,
  askToFix,
  listThreads,
  reject: rejectAtCursor,
  undo,
  resolve: toggleResolved,
  showResolved: (viewer) => viewer.review.commentState.toggleResolved(),

  open,
  fold({ file, document }) {
    if (file) document.fold(file, !document.isFolded(file));
  },
  async revealAll({ file, document }) {
    if (!file) return;
    document.fold(file, false);
    await document.reveal(file);
  },
  layout: (viewer) => void (viewer.settings.layout = viewer.isSplit ? "unified" : "split"),
  wrap: ({ settings }) => void (settings.wraps = !settings.wraps),
  whiteSpace: ({ settings }) => void (settings.ignoresWhiteSpace = !settings.ignoresWhiteSpace),
  mark: toggleMark,
  markAll(viewer) {
    const files = viewer.document.files;
    for (const file of files) viewer.review.progress.mark(file);
    viewer.say("Every file will be marked as reviewed when you close with q; Q marks none.");
  },
  editFile,
  refresh: (viewer) => showScope(viewer, viewer.review.scope),
  scope: chooseScope,
  command: (viewer) => viewer.ask(":", (line) => runCommandLine(viewer, line)),
  help: (viewer) => viewer.openModal(helpScreen),

  sendAndClose: ({ frame }) => frame.close(CLOSE_ACTIONS.wq),
  close: ({ frame }) => frame.close(CLOSE_ACTIONS.q),
  abandon: ({ frame }) => frame.close(CLOSE_ACTIONS["q!"]),
  escape(viewer) {
    if (viewer.selectionStart) viewer.selectionStart = undefined;
    else if (viewer.isInList) viewer.isInList = false;
    else if (viewer.hasJustEscaped) viewer.say("Press q to close.");
    else viewer.frame.close(CLOSE_ACTIONS.q);
  },
};

/** A selection stays inside its file. */
function step({ viewport, document, selectionStart }: Viewer, items: number): void {
  const { file, index } = viewport.cursor;
  const withinFile = Math.max(-index, Math.min(items, document.itemsOf(file).length - 1 - index));
  viewport.step(selectionStart ? withinFile : items);
}

function page({ viewport }: Viewer, pages: number): void {
  viewport.scroll(pages * Math.max(1, viewport.height - 2));
}

function scrollSideways({ settings }: Viewer, steps: number): void {
  if (steps > 0) settings.wraps = false;
  settings.scrolled = Math.max(0, settings.scrolled + steps * SIDEWAYS_STEP);
}

function open(viewer: Viewer): Promise<void> | void {
  const { file, item, document, review } = viewer;
  if (viewer.isInList) viewer.isInList = false;
  else if (item?.kind === "card") return comment(viewer);
  else if (file && isReadOnRequest(file)) {
    return review.open(file.path);
  } else if (file && item?.kind === "gap") return document.reveal(file, item);
  else if (file && item?.kind !== "code") document.fold(file, !document.isFolded(file));
}

function toggleMark(viewer: Viewer): void {
  const { file, review } = viewer;
  if (!file) return;
  if (!review.progress.isViewed(file)) return review.progress.mark(file);
  review.progress.hold(file);
  viewer.say(`${file.path} will stay unreviewed.`);
}

async function editFile(viewer: Viewer): Promise<void> {
  const { file, review, viewport, document } = viewer;
  if (!file || file.path === WHOLE_REVIEW || ["deleted", "incoming"].includes(file.entry.status)) {
    return viewer.say("There is no file to open.");
  }
  if (file.entry.rawPaths) return viewer.say("An editor cannot be given a name that is not UTF-8.");
  const { root } = review.project;
  const above = document.itemsOf(viewport.cursor.file).slice(0, viewport.cursor.index + 1);
  const nearest = above.findLast((item) => item.kind === "code" && item.new);
  const line = nearest ? lastNumber(nearest, "new") : 1;
  const { runEditor } = await import("@pugi/toolkit/terminal/editor");
  await viewer.frame.suspend(() => runEditor(join(root, file.path), { line, cwd: root }));
  await showScope(viewer, review.scope);
}
