import type { Input } from "@pugi/toolkit/terminal/screen";
import { divide, paneRows } from "../draw/screen.ts";
import type { ActionName } from "../viewer/keymap.ts";
import type { InputLine, Viewer } from "../viewer/viewer.ts";
import { ACTIONS } from "./actions.ts";
import { handleEditor } from "./commenting.ts";

type Click = Extract<Input, { type: "click" }>;

const TITLE_ROWS = 1;

/** Any other action waits until every file and comment has been read. */
const WORK_WHILE_LOADING = new Set<ActionName>([
  "down",
  "up",
  "halfDown",
  "halfUp",
  "pageDown",
  "pageUp",
  "help",
  "close",
  "escape",
  "abandon",
]);

export function handleInput(viewer: Viewer, input: Input): Promise<void> | void {
  viewer.message = undefined;
  const work = dispatch(viewer, input);
  viewer.hasJustEscaped = input.type === "key" && input.key === "escape";
  return work;
}

/** Gives an input to whatever has the keyboard. */
function dispatch(viewer: Viewer, input: Input): Promise<void> | void {
  if (viewer.modal) return viewer.modal.handle(input);
  if (viewer.editor) return handleEditor(viewer, input);
  if (viewer.prompt) return handlePrompt(viewer, viewer.prompt, input);
  if (input.type === "click") return click(viewer, input);
  if (viewer.isInList && viewer.list.handle(input)) {
    return viewer.viewport.jump({ file: viewer.list.index, index: 0 }, 0);
  }
  if (input.type === "wheel") return viewer.viewport.scroll(input.rows);

  const read = input.type === "key" ? viewer.keys.read(input.key) : undefined;
  if (!read) return undefined;
  const { review } = viewer;
  const act = (): Promise<void> | void => {
    viewer.update();
    return ACTIONS[read.action](viewer, read.count);
  };
  return review.isLoading && !WORK_WHILE_LOADING.has(read.action) ? review.loaded.then(act) : act();
}

/** Goes to a file of the list or to a row of the diff. What is folded or hidden there opens. */
function click(viewer: Viewer, { row, column }: Click): Promise<void> | void {
  const { listWidth, pane } = divide(viewer.size);
  const offset = row - TITLE_ROWS;
  if (offset < 0 || offset >= pane.height) return;
  viewer.selectionStart = undefined;
  const isOnList = listWidth === 0 ? viewer.isInList : column < listWidth;
  viewer.isInList = false;
  if (isOnList) {
    const file = viewer.list.window(pane.height).start + offset;
    if (file < viewer.document.files.length) viewer.viewport.jump({ file, index: 0 }, 0);
    return;
  }
  const clicked = paneRows(viewer, pane.height)[offset];
  if (!clicked) return;
  viewer.viewport.jump(clicked.position, offset - clicked.part);
  if (viewer.isSplit) viewer.side = column < viewer.size.width - pane.width / 2 ? "old" : "new";
  const kind = viewer.item?.kind;
  if (!viewer.review.isLoading && (kind === "gap" || kind === "notice")) {
    return ACTIONS.open(viewer);
  }
}

function handlePrompt(viewer: Viewer, prompt: InputLine, input: Input): Promise<void> | void {
  const key = input.type === "key" ? input.key : "";
  const isBackedOut = key === "escape" || (key === "backspace" && prompt.field.text === "");
  if (key === "enter" || isBackedOut) viewer.prompt = undefined;
  if (key === "enter") return prompt.submit(prompt.field.text);
  prompt.field.handle(input);
}
