import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { LIMITS } from "../../config/limits.ts";
import type { Note } from "../../view/carry-over.ts";
import { deleteNote, editing, editNote, saveStateOf } from "../state/notes.ts";
import { viewModel } from "../state/session.ts";
import { LocationLink } from "../text/markdown.tsx";
import { IconButton } from "./icon-button.tsx";

/** `isListed` is for the copy in the list of notes, which leaves the cursor to the one in place. */
export function NoteEditor({ note, isListed }: { note: Note; isListed?: boolean }): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const element = field.current;
    if (note.text === "" && !isListed) element?.focus();
    // A field that is removed reports no blur.
    return () => {
      if (element === document.activeElement) leave();
    };
  }, []);
  const state = saveStateOf(note);

  function leave(): void {
    if (editing.value === note.id) editing.value = undefined;
  }

  return (
    <div class="note">
      <div class="inline">
        <NoteSubject note={note} />
        <span class="spacer" />
        <span class={state === "Not saved" ? "caption status-deleted" : "caption"}>
          {note.text !== "" && state}
        </span>
        <IconButton
          icon={Trash2}
          label="Delete this note"
          onClick={() => {
            deleteNote(note);
            leave();
          }}
        />
      </div>
      {note.outdated && note.place?.quote && <pre>{note.place.quote}</pre>}
      <textarea
        ref={field}
        rows={1}
        dir="auto"
        aria-label="Note"
        placeholder="Write a note"
        maxLength={LIMITS.textLength}
        value={note.text}
        onInput={({ currentTarget }) => editNote(note, currentTarget.value)}
        onFocus={() => (editing.value = note.id)}
        onBlur={leave}
      />
    </div>
  );
}

export function NoteSubject({ note: { place, outdated, answerId } }: { note: Note }): JSX.Element {
  if (place && !outdated) return <LocationLink place={place} />;
  const question = viewModel.value.exchanges.find(({ id }) => id === answerId)?.question;
  return (
    <span class="caption clipped">{place ? `Outdated: ${place.path}` : `On “${question}”`}</span>
  );
}
