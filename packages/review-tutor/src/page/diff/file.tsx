import { ChevronDown, ChevronRight, MessageSquare, NotebookPen } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { CodeLocation } from "../../change/input.ts";
import { askAbout, noteOn } from "../state/actions.ts";
import { layout } from "../state/layout.ts";
import { notesByPath } from "../state/notes.ts";
import { runAndReport } from "../state/notice.ts";
import {
  currentPath,
  isFolded,
  showLines,
  setFolded,
  setViewed,
  shownFile,
  type ShownFile,
  viewed,
} from "../state/reading.ts";
import { target } from "../state/selection.ts";
import { findingsByPath } from "../state/session.ts";
import { FindingCard } from "../widgets/finding.tsx";
import { IconButton } from "../widgets/icon-button.tsx";
import { Counts, FileName, remarkOf, StatusIcon } from "../widgets/labels.tsx";
import { NoteEditor } from "../widgets/note-editor.tsx";
import { VirtualList } from "../widgets/virtual-list.tsx";
import { RowView } from "./row.tsx";
import { cellsOf, byRow, ROW_HEIGHT, rowsOf } from "./rows.ts";
import { useScrollTarget } from "./scroll-target.ts";

const ROWS_DRAWN_TOGETHER = 12;

export function FileView({ path }: { path: string }): JSX.Element | null {
  const file = shownFile(path);
  const element = useScrollTarget<HTMLElement>(
    target.value?.path === path && target.value.order === undefined,
  );
  if (!file) return null;
  return (
    <section class={`file file-${file.status}`} data-path={path} ref={element}>
      <FileHeader file={file} />
      {!isFolded(path) && <FileBody file={file} />}
    </section>
  );
}

function FileHeader({ file }: { file: ShownFile }): JSX.Element {
  const { path } = file;
  const folded = isFolded(path);

  // Folding a file from its sticky header would otherwise leave the reader far below it.
  function stayAtFile(): void {
    target.value = { path, block: "nearest" };
  }

  return (
    <header class="inline file-header" aria-current={currentPath.value === path}>
      <IconButton
        icon={folded ? ChevronRight : ChevronDown}
        label={folded ? "Unfold this file" : "Fold this file"}
        onClick={() => {
          setFolded(path, !folded);
          if (!folded) stayAtFile();
        }}
      />
      <StatusIcon status={file.status} />
      <FileName file={file} />
      <Counts {...file.size} />
      <IconButton
        icon={MessageSquare}
        label="Ask about this file"
        onClick={() => askAbout({ path })}
      />
      <IconButton icon={NotebookPen} label="Note on this file" onClick={() => noteOn({ path })} />
      <label class="inline viewed">
        <input
          type="checkbox"
          checked={viewed.value.has(path)}
          onChange={({ currentTarget: { checked } }) => {
            setViewed(path, checked);
            if (checked) stayAtFile();
          }}
        />
        Viewed
      </label>
    </header>
  );
}

function FileBody({ file }: { file: ShownFile }): JSX.Element {
  const rows = useMemo(() => rowsOf(file, layout.value), [file, layout.value]);
  const notes = byRow(rows, notesByPath.value.get(file.path) ?? []);
  const findings = byRow(rows, findingsByPath.value.get(file.path) ?? []);
  useLinesShown(file.path, [...(notes.get(undefined) ?? []), ...(findings.get(undefined) ?? [])]);
  const order = target.value?.path === file.path ? target.value.order : undefined;
  const pinned = useMemo(
    () => order && rows.findIndex((row) => cellsOf(row).some(({ line }) => line.order === order)),
    [rows, order],
  );
  const remark = remarkOf(file);

  function render(index: number): JSX.Element | undefined {
    const row = rows[index];
    return (
      row && (
        <RowView
          key={index}
          file={file}
          row={row}
          notes={notes.get(row)}
          findings={findings.get(row)}
        />
      )
    );
  }

  return (
    <div class="file-body">
      {remark && <p class="remark">{remark}</p>}
      {findings.get(undefined)?.map((finding) => (
        <FindingCard key={finding.id} finding={finding} />
      ))}
      {notes.get(undefined)?.map((note) => (
        <NoteEditor key={note.id} note={note} />
      ))}
      <VirtualList
        count={rows.length}
        leaf={ROWS_DRAWN_TOGETHER}
        estimate={(start, end) => (end - start) * ROW_HEIGHT}
        render={render}
        pinned={pinned}
      />
    </div>
  );
}

/** A note or a finding can be on a line that the diff hides, and is then worth showing with it. */
function useLinesShown(path: string, items: { place?: CodeLocation }[]): void {
  const lastLines = items.flatMap(({ place }) =>
    place?.lines ? { ...place.lines, start: place.lines.end } : [],
  );
  useEffect(() => runAndReport(showLines(path, lastLines)), [path, JSON.stringify(lastLines)]);
}
