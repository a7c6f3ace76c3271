import {
  explainSelection,
  noteOnSelection,
  quizOnSelection,
  writeQuestion,
} from "../state/actions.ts";
import {
  extendSelection,
  moveByChange,
  moveByFile,
  moveByLine,
  moveToNextFinding,
  showHidden,
} from "../state/cursor.ts";
import { dialog, focusSoon, isNarrow, layout, railOpen, tab, treeOpen } from "../state/layout.ts";
import { restoreNote } from "../state/notes.ts";
import { notice } from "../state/notice.ts";
import { currentPath, setViewed, viewed } from "../state/reading.ts";
import { citedCode } from "../state/reveal.ts";
import { jumpToFile, select } from "../state/selection.ts";
import { files, prefer } from "../state/session.ts";
import { isTyping, stopTyping } from "./focus.ts";

interface Binding {
  does: string;
  keys: Record<string, () => void>;
}

export const BINDINGS: Binding[] = [
  { does: "Next and previous line", keys: { j: () => moveByLine(1), k: () => moveByLine(-1) } },
  {
    does: "Extend the selection",
    keys: { J: () => extendSelection(1), K: () => extendSelection(-1) },
  },
  {
    does: "Next and previous change",
    keys: { n: () => moveByChange(1), p: () => moveByChange(-1) },
  },
  { does: "Next and previous file", keys: { "]": () => moveByFile(1), "[": () => moveByFile(-1) } },
  { does: "Next finding of the gate", keys: { g: moveToNextFinding } },
  { does: "Show hidden lines, or the rest of a long one", keys: { x: showHidden } },
  { does: "Explain the selection or the file", keys: { e: explainSelection } },
  { does: "Ask a question", keys: { a: writeQuestion } },
  { does: "Quiz me on the selection or the file", keys: { z: quizOnSelection } },
  { does: "Write a note", keys: { c: noteOnSelection } },
  { does: "Undo deleting a note", keys: { u: restoreNote } },
  { does: "Mark the file as viewed", keys: { v: toggleViewed } },
  { does: "Filter files", keys: { "/": filterFiles } },
  { does: "Find in the diff", keys: { f: () => focusSoon("find") } },
  { does: "Split or unified", keys: { s: toggleLayout } },
  { does: "Go to the tutor, or hide it from there", keys: { t: toggleTutor } },
  { does: "Open another source", keys: { o: () => (dialog.value = "source") } },
  { does: "Show these keys", keys: { "?": () => (dialog.value = "keys") } },
  { does: "Leave a field, or clear the selection", keys: { Escape: backOut } },
];

export function listenForKeys(): void {
  addEventListener("keydown", (event) => {
    if (dialog.value || files.value.length === 0 || event.isComposing) return;
    const key = boundKey(event);
    const run = BINDINGS.find(({ keys }) => Object.hasOwn(keys, key))?.keys[key];
    if (!run) return;
    event.preventDefault();
    run();
  });
}

function boundKey(event: KeyboardEvent): string {
  const { key, ctrlKey, metaKey, altKey } = event;
  // On many layouts a bracket is typed with AltGr, which also reports Ctrl and Alt.
  if ((ctrlKey && !altKey) || metaKey) return key === "f" ? key : "";
  if (altKey && /^[a-z]$/i.test(key)) return "";
  return isTyping() && key !== "Escape" ? "" : key;
}

function backOut(): void {
  if (!isTyping()) select(undefined);
  stopTyping();
  citedCode.value = undefined;
  if (isNarrow.value) treeOpen.value = false;
  notice.value = undefined;
  focusSoon("diff");
}

function toggleViewed(): void {
  const path = currentPath.value;
  if (path === undefined) return;
  setViewed(path, !viewed.value.has(path));
  jumpToFile(path);
}

function toggleLayout(): void {
  prefer({ layout: layout.value === "split" ? "unified" : "split" });
}

function toggleTutor(): void {
  railOpen.value = !document.activeElement?.closest(".rail");
  focusSoon(railOpen.value ? `tab-${tab.value}` : "diff");
}

function filterFiles(): void {
  treeOpen.value = true;
  focusSoon("filter");
}
