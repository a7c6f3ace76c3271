import type { JSX } from "preact";
import type { Note } from "../../store/study.ts";
import { NoteSubject } from "../rail/note-editor.tsx";

export function SavedNote({ note }: { note: Note }): JSX.Element {
  return (
    <div class="note">
      <NoteSubject note={note} />
      {note.outdated && note.place?.quote && <pre>{note.place.quote}</pre>}
      <p dir="auto">{note.text}</p>
    </div>
  );
}
