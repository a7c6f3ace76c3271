import { NotebookPen } from "lucide-preact";
import type { JSX } from "preact";
import { notes } from "../state/notes.ts";
import { NoteEditor } from "../widgets/note-editor.tsx";
import { EmptyState, useKeptScroll } from "./parts.tsx";

export function NotesPanel(): JSX.Element {
  const body = useKeptScroll("Notes");
  return (
    <div class="panel-body stack" ref={body}>
      {notes.value.map((note) => (
        <NoteEditor key={note.id} note={note} isListed />
      ))}
      {notes.value.length === 0 && (
        <EmptyState
          icon={NotebookPen}
          title="No notes yet"
          text="Select lines and choose Note, or add one to an answer. Notes are saved as you type."
        />
      )}
    </div>
  );
}
