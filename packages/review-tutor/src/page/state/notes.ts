import { computed, signal } from "@preact/signals";
import type { Note } from "../../view/carry-over.ts";
import { call } from "./api.ts";
import { inform, notice, report } from "./notice.ts";
import { inputId, refreshViewModel, viewModel } from "./session.ts";

/** A note as this tab has typed it, which can be ahead of the log. */
interface Draft {
  note: Note;
  savedText: string;
  savedRevision: string;
  /** From the first keystroke until the view model has caught up with the last. */
  isSaving: boolean;
  hasFailed: boolean;
}

const SAVE_EVERY_MS = 400;
const RETRY_MS = 3000;
const KEEPALIVE_MAX_BYTES = 60_000;

const drafts = signal<Record<string, Draft>>({});

const deleted: Note[] = [];

/** The note that has the cursor. It stays on screen while it is empty. */
export const editing = signal<string>();

export const notes = computed(() => {
  const all = new Map(viewModel.value.notes.map((note) => [note.id, note]));
  for (const draft of Object.values(drafts.value)) {
    if (draft.note.inputId === inputId.value && leads(draft, all.has(draft.note.id))) {
      all.set(draft.note.id, draft.note);
    }
  }
  return [...all.values()].filter(({ id, text }) => text !== "" || id === editing.value);
});

export const notesByPath = computed(() => {
  return Map.groupBy(notes.value, ({ outdated, place }) => (outdated ? undefined : place?.path));
});

export const notesByAnswer = computed(() => Map.groupBy(notes.value, ({ answerId }) => answerId));

export function saveStateOf({ id }: Note): "Saved" | "Saving" | "Not saved" {
  const draft = drafts.value[id];
  if (!draft || !isUnsaved(draft)) return "Saved";
  return draft.hasFailed ? "Not saved" : "Saving";
}

export function addNote(on: Pick<Note, "place" | "answerId">): void {
  const id = crypto.randomUUID();
  const blank = { type: "note", time: 0, inputId: inputId.value, text: "" } as const;
  editing.value = id;
  editNote({ ...blank, id, revision: id, ...on }, "");
}

export function editNote(shown: Note, text: string, on = inputId.value): void {
  const known = drafts.value[shown.id];
  const note = { ...shown, text, inputId: on };
  const fresh = { savedText: shown.text, savedRevision: shown.revision, isSaving: false };
  const draft = known?.isSaving ? known : { ...fresh, hasFailed: false };
  drafts.value = { ...drafts.value, [note.id]: { ...draft, note } };
  void keepSaving(note.id);
}

/** The text leaves the disk at once. This tab keeps it, so that the deletion can be undone. */
export function deleteNote(note: Note): void {
  editNote(note, "");
  if (note.text === "") return;
  deleted.push({ ...note, inputId: inputId.value });
  inform("The note was deleted.", restoreNote);
}

export function restoreNote(): void {
  const note = deleted.pop();
  if (!note) return;
  editNote({ ...note, text: "" }, note.text, note.inputId);
  notice.value = undefined;
}

/** Sends what is left when the tab goes, and holds the tab back while a save is failing. */
export function guardUnsavedNotes(): void {
  const unsaved = (): Draft[] => Object.values(drafts.value).filter(isUnsaved);
  addEventListener("pagehide", () => {
    for (const draft of unsaved()) save(draft).catch(report);
  });
  addEventListener("beforeunload", (event) => {
    if (unsaved().some((draft) => draft.hasFailed)) event.preventDefault();
  });
}

async function keepSaving(id: string): Promise<void> {
  if (drafts.value[id]?.isSaving) return;
  update(id, { isSaving: true });
  for (let draft = drafts.value[id]; draft && isUnsaved(draft); draft = drafts.value[id]) {
    const hasFailed = await save(draft).then(
      () => false,
      (error: unknown) => {
        if (!draft.hasFailed) report(error);
        return true;
      },
    );
    update(id, { hasFailed });
    await new Promise((resolve) => setTimeout(resolve, hasFailed ? RETRY_MS : SAVE_EVERY_MS));
    const isLast = !hasFailed && drafts.value[id]?.note.text === draft.note.text;
    if (isLast) await refreshViewModel().catch(report);
  }
  update(id, { isSaving: false });
}

async function save({ note, savedRevision }: Draft): Promise<void> {
  const body = { ...note, revision: crypto.randomUUID(), parent: savedRevision };
  const keepalive = new Blob([JSON.stringify(body)]).size < KEEPALIVE_MAX_BYTES;
  await call("note", body, { keepalive });
  update(note.id, { savedText: body.text, savedRevision: body.revision });
}

function update(id: string, changes: Partial<Draft>): void {
  const draft = drafts.value[id];
  if (draft) drafts.value = { ...drafts.value, [id]: { ...draft, ...changes } };
}

function isUnsaved(draft: Draft): boolean {
  return draft.note.text !== draft.savedText;
}

/** A saved draft gives way to the log, where another tab may have edited or deleted the note. */
function leads({ isSaving, note }: Draft, isStored: boolean): boolean {
  return isSaving || (note.text === "" && !isStored);
}
