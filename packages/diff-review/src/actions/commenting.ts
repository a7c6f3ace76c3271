import type { Input } from "@pugi/toolkit/terminal/screen";
import { TextField } from "@pugi/toolkit/terminal/text-field";
import { type FileDiff, WHOLE_REVIEW } from "../changes/file.ts";
import { mainSide } from "../changes/find.ts";
import type { Note } from "../comments/note.ts";
import { isDraft, isNotice, newNote, quotedText, type Subject } from "../comments/thread.ts";
import type { CardItem } from "../document/cards.ts";
import type { CodeItem } from "../document/items.ts";
import type { Side } from "../helpers/diff/lines.ts";
import type { Viewer } from "../viewer/viewer.ts";
import { toggleDismissed } from "./dismissing.ts";

const FINISHING_KEYS = new Set(["enter", "escape"]);

/** Off the code it is about the whole file. A refusal would run the text that follows as keys. */
export async function comment(viewer: Viewer): Promise<void> {
  const { file, item, review } = viewer;
  if (item?.kind === "card" && !viewer.selectionStart) {
    const last = item.thread.notes.at(-1);
    const isUnsent = last?.kind === "comment" && isDraft(last);
    review.commentState.saveFinding(item.thread);
    return edit(viewer, isUnsent ? last : newNote(item.thread, "comment"));
  }
  if (!file || file.entry.status === "incoming") return commentOnReview(viewer);
  const code = selectedCode(viewer);
  const numbersOn = (side: Side): number[] => code.flatMap((each) => each[side]?.line[side] ?? []);
  // A selection with lines on both sides is about the new ones, unless the old side was chosen.
  const sides: Side[] = viewer.isSplit && viewer.side === "old" ? ["old", "new"] : ["new", "old"];
  const side = sides.find((candidate) => numbersOn(candidate).length > 0) ?? mainSide(file);
  const thread = review.commentState.begin(await subjectOf(file, side, numbersOn(side)));
  edit(viewer, newNote(thread, "comment"));
}

export function commentOnReview(viewer: Viewer): void {
  const { commentState } = viewer.review;
  const thread = commentState.begin({ path: WHOLE_REVIEW, side: "new", text: [] });
  const note = newNote(thread, "comment");
  commentState.show(note);
  viewer.update();
  viewer.viewport.jump({ file: 0, index: 0 }, 0);
  edit(viewer, note);
}

/** On a removed line, it starts from the line that took its place. */
export async function suggest(viewer: Viewer): Promise<void> {
  const { file, review } = viewer;
  const code = selectedCode(viewer);
  const own = code.flatMap((item) => item.new?.line.new ?? []);
  const numbers = own.length > 0 ? own : code.flatMap((item) => item.old?.partner?.new ?? []);
  if (!file || numbers.length === 0) {
    viewer.say("There is no new line here to replace, so this is a comment.");
    return comment(viewer);
  }
  const thread = review.commentState.begin(await subjectOf(file, "new", numbers));
  edit(viewer, newNote(thread, "suggestion", quotedText(thread.anchor)));
}

export function editDraft(viewer: Viewer): void {
  const draft = draftAtCursor(viewer);
  if (draft) edit(viewer, draft);
}

export function deleteDraft(viewer: Viewer): void {
  const draft = draftAtCursor(viewer);
  if (!draft) return;
  const { commentState } = viewer.review;
  commentState.unsave(draft);
  commentState.hide(draft);
  const undo = (): Promise<void> => {
    commentState.save(draft);
    return commentState.read();
  };
  viewer.undoSteps.push({ id: draft.id, undo });
  viewer.say("Draft deleted; u brings it back.");
}

export function toggleResolved(viewer: Viewer): Promise<void> | void {
  const { commentState } = viewer.review;
  const thread = cardAtCursor(viewer)?.thread;
  const last = thread?.notes.at(-1);
  if (!thread || !last) return;
  if (thread.notes.some(isDraft)) {
    viewer.say("This thread has a draft. Send it with :w, or delete it with dd.");
  } else if (thread.finding && thread.finding.state !== "fixed") {
    return toggleDismissed(viewer, thread, thread.finding);
  } else if (!thread.isResolved) {
    const resolution = newNote(thread, "resolution");
    commentState.save(resolution);
    commentState.show(resolution);
  } else if (last.kind === "resolution") {
    commentState.unsave(last);
    commentState.hide(last);
  }
}

/** A draft that asks for the fix, for a finding that needs no more words. */
export function askToFix(viewer: Viewer): void {
  const { commentState } = viewer.review;
  const thread = cardAtCursor(viewer)?.thread;
  if (!thread) return;
  if (thread.finding?.state !== "open") return viewer.say("This is not an open finding.");
  if (thread.notes.some(isDraft)) return viewer.say("It has a draft already; :w sends it.");
  const note = newNote(thread, "comment", "Please fix this.");
  commentState.saveFinding(thread);
  commentState.save(note);
  commentState.show(note);
  viewer.say("Added to your drafts; :w sends them.");
}

/** Every change is saved as it is made, so there is no way to leave the editor that loses text. */
export function handleEditor(viewer: Viewer, input: Input): void {
  const { editor, review } = viewer;
  if (!editor) return;
  const key = input.type === "key" ? input.key : "";
  if (FINISHING_KEYS.has(key)) {
    viewer.editor = undefined;
    if (saysNothing(editor.note)) review.commentState.hide(editor.note);
    else review.commentState.show(editor.note);
    return;
  }
  if (key === "tab") editor.field.insert("\t");
  else editor.field.handle(input);
  if (editor.field.text === editor.note.text) return;
  editor.note = { ...editor.note, text: editor.field.text };
  if (saysNothing(editor.note)) review.commentState.unsave(editor.note);
  else review.commentState.save(editor.note);
}

function edit(viewer: Viewer, note: Note): void {
  const { document, viewport, review, file } = viewer;
  viewer.editor = { note, field: new TextField({ text: note.text, multiline: true }) };
  review.commentState.show(note);
  if (file) document.fold(file, false);
  viewer.update();
  const { cursor } = viewport;
  const index = document
    .itemsOf(cursor.file)
    .findIndex((item) => item.kind === "card" && item.role === "editor");
  viewport.step(index - cursor.index);
}

function saysNothing(note: Note): boolean {
  return note.kind === "suggestion"
    ? note.text === quotedText(note.anchor)
    : note.text.trim() === "";
}

export function selectedCode({ document, selection }: Viewer): CodeItem[] {
  const items = document.itemsOf(selection.file).slice(selection.from, selection.to + 1);
  return items.filter((item) => item.kind === "code");
}

async function subjectOf(file: FileDiff, side: Side, numbers: number[]): Promise<Subject> {
  const [start, end] = [numbers[0], numbers.at(-1)];
  const range = start === undefined || end === undefined ? undefined : { start, end };
  return { path: file.path, side, text: (await file.load())[side], range };
}

/** On a line of code, that of the thread right under it. */
function cardAtCursor(viewer: Viewer): CardItem | undefined {
  const { file, index } = viewer.viewport.cursor;
  const near = viewer.document.itemsOf(file).slice(index, index + 2);
  const card = near.find((item) => item.kind === "card");
  if (!card) viewer.say("Move to a comment first; ]t goes to the next one.");
  return card;
}

function draftAtCursor(viewer: Viewer): Note | undefined {
  const card = cardAtCursor(viewer);
  if (!card) return undefined;
  const drafts = card.thread.notes.filter((note) => isDraft(note) && !isNotice(note));
  const draft = drafts.find(({ id }) => id === card.note?.id) ?? drafts.at(-1);
  if (!draft) viewer.say("This has been sent. Add to the thread with c.");
  return draft;
}
