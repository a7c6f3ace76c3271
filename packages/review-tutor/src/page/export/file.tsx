import type { JSX } from "preact";
import type { ChangedFile } from "../../change/input.ts";
import type { Note } from "../../store/view-model.ts";
import { LineView } from "../diff/line.tsx";
import { gapLabel, notesByRow, type DiffRow, rowsOf } from "../diff/rows.ts";
import { notesByPath } from "../state/notes.ts";
import { shownFile } from "../state/reading.ts";
import { anchorOf } from "../text/citations.ts";
import { Counts, FileName, remarkOf, StatusIcon } from "../widgets/labels.tsx";
import { NoteSubject } from "../widgets/note-editor.tsx";

export function SavedFile({ file, fits }: { file: ChangedFile; fits: boolean }): JSX.Element {
  const { path } = file;
  const shown = fits ? shownFile(path) : undefined;
  const rows = shown ? rowsOf({ ...shown, oldBlob: undefined }, "unified") : [];
  const placed = notesByRow(rows, notesByPath.value.get(path) ?? []);
  const remark = fits ? remarkOf(file) : "Left out, as the change is too large to export whole";
  return (
    <section class={`file file-${file.status}`} id={anchorOf({ path })}>
      <header class="inline file-header">
        <StatusIcon status={file.status} />
        <FileName file={file} />
        <Counts {...file.size} />
      </header>
      <div class="file-body">
        {remark && <p class="remark">{remark}</p>}
        {rows.map((row) => [
          <SavedRow path={path} row={row} />,
          placed.get(row)?.map((note) => <SavedNote note={note} />),
        ])}
      </div>
    </section>
  );
}

function SavedRow({ path, row }: { path: string; row: DiffRow }): JSX.Element {
  if ("gap" in row) return <div class="inline gap">{gapLabel(row.gap)}</div>;
  const [cell] = row.cells;
  const side = cell?.line.new === undefined ? "old" : "new";
  const start = cell?.line[side] ?? 0;
  return (
    <div class="row" id={anchorOf({ path, lines: { side, start, end: start } })}>
      <LineView cell={cell} />
    </div>
  );
}

export function SavedNote({ note }: { note: Note }): JSX.Element {
  return (
    <div class="note">
      <NoteSubject note={note} />
      {note.outdated && note.place?.quote && <pre>{note.place.quote}</pre>}
      <p dir="auto">{note.text}</p>
    </div>
  );
}
