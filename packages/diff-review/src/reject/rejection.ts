// A rejection is a note. It holds what undoing it takes, and tells the agent what happened.

import { UserError } from "@pugi/toolkit/errors";
import { count, truncate } from "@pugi/toolkit/text/format";
import type { Content } from "../changes/contents.ts";
import type { FileDiff } from "../changes/file.ts";
import { forHooks } from "../comments/delivery.ts";
import type { Note, StoredEdit } from "../comments/note.ts";
import type { CommentStore } from "../comments/store.ts";
import { newNote, newThread, type Subject } from "../comments/thread.ts";
import { isChanged, type Line, splitLines } from "../helpers/diff/lines.ts";
import { takeCheckpoint } from "../helpers/snapshot/checkpoints.ts";
import type { Project } from "../project.ts";
import { applyEdits, type Edit } from "./edits.ts";
import { revertingEdits } from "./revert.ts";

/** More than the message to the agent quotes, so that it can say that there is more. */
const MAX_KEPT_CHARACTERS = 12_000;

/** Reverts some changed lines of a file, or without any the whole file. */
export async function reject(
  comments: CommentStore,
  file: FileDiff,
  lines?: Line[],
): Promise<Note> {
  const { project } = comments;
  const edits = await revertingEdits(project.root, file, lines);
  const keep = async (content?: Content): Promise<StoredEdit["from"]> =>
    content && {
      mode: content.mode,
      permissions: content.permissions,
      copy: await comments.keepCopy(content.bytes),
    };
  const stored: StoredEdit[] = [];
  for (const { path, from, to } of edits) {
    stored.push({ path, from: await keep(from), to: await keep(to) });
  }

  const subject = subjectOf(file, edits, lines);
  const rejected = lines ?? file.lines.filter(isChanged);
  const text = rejected.map((line) => (line.new ? "+" : "-") + line.text).join("\n");
  const thread = newThread(subject, await comments.threads());
  const note: Note = {
    ...newNote(thread, "rejection", truncate(text, MAX_KEPT_CHARACTERS)),
    title: lines ? `a change of ${count(lines.length, "line")}` : describeFileChange(file),
    edits: stored,
    // It is on disk before a file changes, and no hook may deliver it before then.
    state: "draft",
  };
  await comments.keepOriginal(subject.text);
  await comments.save([note]);
  try {
    await applyEdits(project.root, edits);
  } catch (error) {
    if (error instanceof UserError) await comments.delete(note.id);
    throw error;
  }
  await comments.save([forHooks(note, project)]);
  await recordEdit(project, "after a change was rejected");
  return note;
}

/** Brings the change back. The agent hears of that only if it heard of the rejection. */
export async function undoRejection(comments: CommentStore, { id }: Note): Promise<void> {
  const { project } = comments;
  const thread = (await comments.threads()).find(({ notes }) =>
    notes.some((note) => note.id === id),
  );
  const note = thread?.notes.find((other) => other.id === id);
  if (!thread || !note?.edits || thread.notes.some(({ kind }) => kind === "undo")) {
    throw new UserError("This rejection has been undone.", "Press R to reject the change again.");
  }
  const read = async (content: StoredEdit["from"]): Promise<Content | undefined> =>
    content && { ...content, bytes: await comments.copy(content.copy) };
  const edits: Edit[] = [];
  for (const { path, from, to } of note.edits) {
    edits.push({ path, from: await read(to), to: await read(from) });
  }
  await applyEdits(project.root, edits);

  if (note.state === "draft" || note.state === "waiting") await comments.delete(id);
  else await comments.save([forHooks(newNote(thread, "undo"), project)]);
  await recordEdit(project, "after a rejection was undone");
}

/** The checkpoint tells rewind that the file was meant to go back alone, and not by a host's undo. */
async function recordEdit({ store, session }: Project, label: string): Promise<void> {
  // The edit has been made and can be undone, whatever becomes of this.
  if (store) await takeCheckpoint(store, { moment: "manual", session, label }).catch(() => {});
}

/** The note stands where the rejected lines began, in the file as it is afterwards. */
function subjectOf(file: FileDiff, edits: Edit[], lines?: Line[]): Subject {
  const all = file.lines;
  const first = lines?.[0] && all.indexOf(lines[0]);
  const bytes = edits[0]?.to?.bytes;
  if (first === undefined || !bytes || bytes.length === 0 || bytes.includes(0)) {
    return { path: (!lines && file.entry.oldPath) || file.path, side: "new", text: [] };
  }
  const text = splitLines(bytes.toString());
  const above = all.slice(0, first).findLast((line) => line.new !== undefined)?.new ?? 0;
  const start = Math.min(text.length, above + 1);
  return { path: file.path, side: "new", text, range: { start, end: start } };
}

function describeFileChange({ entry }: FileDiff): string {
  if (entry.status === "added") return "the creation of this file";
  if (entry.status === "deleted") return "the deletion of this file";
  return entry.status === "renamed" ? "the renaming of this file" : "the whole change to this file";
}
