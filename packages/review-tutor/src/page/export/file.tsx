import type { JSX } from "preact";
import type { ChangedFile } from "../../change/input.ts";
import type { Note } from "../../view/carry-over.ts";
import { CitedCodeTitle, CitedLines } from "../diff/cited-code.tsx";
import { LineView } from "../diff/line.tsx";
import { gapLabel, byRow, type DiffRow, rowsOf } from "../diff/rows.ts";
import { notesByPath } from "../state/notes.ts";
import { shownFile } from "../state/reading.ts";
import type { CitedCode } from "../state/reveal.ts";
import { findingsByPath } from "../state/session.ts";
import { FindingCard } from "../widgets/finding.tsx";
import { Counts, FileName, remarkOf, StatusIcon } from "../widgets/labels.tsx";
import { NoteSubject } from "../widgets/note-editor.tsx";
import { anchorOf } from "./anchors.ts";

export function SavedFile({
  file,
  omission,
}: {
  file: ChangedFile;
  omission?: string;
}): JSX.Element {
  const { path } = file;
  const shown = omission ? undefined : shownFile(path);
  const rows = shown ? rowsOf({ ...shown, oldBlob: undefined }, "unified") : [];
  const placed = byRow(rows, notesByPath.value.get(path) ?? []);
  const findings = byRow(rows, findingsByPath.value.get(path) ?? []);
  const findingsAt = (row?: DiffRow) =>
    findings.get(row)?.map((finding) => <FindingCard finding={finding} />);
  const remark = omission ? `Left out, as ${omission}` : remarkOf(file);
  return (
    <section class={`file file-${file.status}`} id={anchorOf(path)}>
      <header class="inline file-header">
        <StatusIcon status={file.status} />
        <FileName file={file} />
        <Counts {...file.size} />
      </header>
      <div class="file-body">
        {remark && <p class="remark">{remark}</p>}
        {findingsAt()}
        {rows.map((row) => [
          <SavedRow path={path} row={row} />,
          findingsAt(row),
          placed.get(row)?.map((note) => <SavedNote note={note} />),
        ])}
      </div>
    </section>
  );
}

function SavedRow({ path, row }: { path: string; row: DiffRow }): JSX.Element {
  if ("gap" in row) return <div class="inline gap">{gapLabel(row.gap)}</div>;
  const [cell] = row.cells;
  return (
    <div class="row" id={anchorOf(path, cell?.line.order)}>
      <LineView cell={cell} isWhole />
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

export function SavedExcerpt({ id, cited }: { id: string; cited: CitedCode }): JSX.Element {
  return (
    <section class="file file-code" id={id}>
      <header class="inline file-header">
        <CitedCodeTitle cited={cited} />
      </header>
      <CitedLines cited={cited} />
    </section>
  );
}
