import type { ComponentChildren, JSX } from "preact";
import type { Input } from "../../change/input.ts";
import type { Exchange } from "../../store/ledger.ts";
import type { Note } from "../../store/study.ts";
import { Counts, FileName, remarkOf, StatusIcon } from "../diff/labels.tsx";
import { LineView } from "../diff/line.tsx";
import { Overview } from "../diff/overview.tsx";
import { gapLabel, notesByRow, type Row, rowsOf } from "../diff/rows.ts";
import { NoteSubject } from "../rail/note-editor.tsx";
import { Result } from "../rail/question.tsx";
import { shortfallOf } from "../rail/thread.tsx";
import { StepDetail } from "../rail/tour.tsx";
import { notes, notesByPath } from "../state/notes.ts";
import { shownFile } from "../state/reading.ts";
import { files, study, threads } from "../state/session.ts";
import { anchorOf } from "../text/citations.ts";
import { Markdown, PlaceLink } from "../text/markdown.tsx";

export function Report({ input }: { input: Input }): JSX.Element {
  const { tour, questions } = study.value;
  const ownQuestions = questions.filter(({ from }) => from === undefined);
  return (
    <main>
      <Overview input={input} />
      {tour && (
        <section class="stack">
          <h2>Tour</h2>
          <Markdown text={tour.summary} />
          <ol class="steps">
            {tour.steps.map((step) => (
              <li>
                <h3>{step.title}</h3>
                <StepDetail step={step} />
              </li>
            ))}
          </ol>
        </section>
      )}
      <Part title="Answers">
        {threads.value.map((exchanges) => (
          <SavedThread exchanges={exchanges} />
        ))}
      </Part>
      <Part title="Quiz">
        {ownQuestions.map((question) => (
          <article class="card">
            <Markdown text={question.prompt} />
            {question.solution ? (
              <Result question={question} />
            ) : (
              <p class="caption">Not answered</p>
            )}
          </article>
        ))}
      </Part>
      <Part title="Notes">
        {notes.value.map((note) => (
          <SavedNote note={note} />
        ))}
      </Part>
      <Part title="Files">
        {files.value.map(({ path }) => (
          <SavedFile path={path} />
        ))}
      </Part>
    </main>
  );
}

function Part({
  title,
  children,
}: {
  title: string;
  children: ComponentChildren[];
}): JSX.Element | null {
  return children.length === 0 ? null : (
    <section class="stack">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function SavedThread({ exchanges }: { exchanges: Exchange[] }): JSX.Element {
  const place = exchanges[0]?.place;
  return (
    <article class="card">
      {place && <PlaceLink place={place} />}
      {exchanges.map((exchange) => (
        <>
          <p class="question" dir="auto">
            {exchange.question}
          </p>
          <Markdown text={exchange.answer?.text ?? ""} />
          <p class="caption">
            {exchange.model} {shortfallOf(exchange)}
          </p>
        </>
      ))}
    </article>
  );
}

function SavedNote({ note }: { note: Note }): JSX.Element {
  return (
    <div class="note">
      <NoteSubject note={note} />
      {note.outdated && note.place?.quote && <pre>{note.place.quote}</pre>}
      <p dir="auto">{note.text}</p>
    </div>
  );
}

function SavedFile({ path }: { path: string }): JSX.Element | null {
  const file = shownFile(path);
  if (!file) return null;
  const rows = rowsOf({ ...file, oldBlob: undefined }, "unified");
  const placed = notesByRow(rows, notesByPath.value.get(path) ?? []);
  const remark = remarkOf(file);
  return (
    <section class={`file file-${file.status}`} id={anchorOf({ path })}>
      <header class="file-header">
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

function SavedRow({ path, row }: { path: string; row: Row }): JSX.Element {
  if ("gap" in row) return <div class="gap">{gapLabel(row.gap)}</div>;
  const [cell] = row.cells;
  const side = cell?.line.new === undefined ? "old" : "new";
  const start = cell?.line[side] ?? 0;
  return (
    <div class="row" id={anchorOf({ path, lines: { side, start, end: start } })}>
      <LineView cell={cell} />
    </div>
  );
}
