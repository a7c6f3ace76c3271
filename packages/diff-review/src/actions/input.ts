import type { Input } from "@pugi/toolkit/terminal/screen";
import type { ActionName } from "../viewer/keymap.ts";
import type { InputLine, Viewer } from "../viewer/viewer.ts";
import { ACTIONS } from "./actions.ts";
import { handleEditor } from "./commenting.ts";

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

/** Gives an input to whatever has the keyboard. */
export function dispatch(viewer: Viewer, input: Input): Promise<void> | void {
  viewer.message = undefined;
  if (viewer.modal) return viewer.modal.handle(input);
  if (viewer.editor) return handleEditor(viewer, input);
  if (viewer.prompt) return handlePrompt(viewer, viewer.prompt, input);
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

function handlePrompt(viewer: Viewer, prompt: InputLine, input: Input): Promise<void> | void {
  const key = input.type === "key" ? input.key : "";
  const isBackedOut = key === "escape" || (key === "backspace" && prompt.field.text === "");
  if (key === "enter" || isBackedOut) viewer.prompt = undefined;
  if (key === "enter") return prompt.submit(prompt.field.text);
  prompt.field.handle(input);
}
