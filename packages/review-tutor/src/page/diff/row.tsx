import { printable } from "@pugi/toolkit/text/printable";
import { GraduationCap, MessageSquare, Sparkles, NotebookPen, UnfoldVertical } from "lucide-preact";
import type { JSX } from "preact";
import type { Gap } from "../../helpers/diff/gaps.ts";
import type { Side } from "../../helpers/diff/lines.ts";
import type { Note } from "../../view/carry-over.ts";
import type { Finding } from "../../view/findings.ts";
import { explainSelection, noteOnSelection, quizOnSelection, askAbout } from "../state/actions.ts";
import { query } from "../state/find.ts";
import { editing } from "../state/notes.ts";
import { runAndReport } from "../state/notice.ts";
import { isShownWhole, showGap, type ShownFile } from "../state/reading.ts";
import { covers, selectedLines, selectedLocation, selection, target } from "../state/selection.ts";
import { FindingCard } from "../widgets/finding.tsx";
import { NoteEditor } from "../widgets/note-editor.tsx";
import { LineView } from "./line.tsx";
import { isDragging } from "./pointer.ts";
import { cellsOf, gapLabel, type DiffRow } from "./rows.ts";
import { useScrollTarget } from "./scroll-target.ts";

interface Props {
  file: ShownFile;
  row: DiffRow;
  notes?: Note[];
  findings?: Finding[];
}

const SIDES: Side[] = ["old", "new"];

export function RowView({ file, row, notes, findings }: Props): JSX.Element {
  const { path } = file;
  const lines = cellsOf(row).map(({ line }) => line);
  const element = useScrollTarget<HTMLDivElement>(
    target.value?.path === path && lines.some(({ order }) => order === target.value?.order),
  );
  if ("gap" in row) return <GapBand file={file} gap={row.gap} />;

  const selected = selection.value?.path === path ? selection.value : undefined;
  // The buttons cover the next lines, so only the reader's own selection brings them up.
  const endsSelection =
    selected &&
    !selected.isCited &&
    lines.some(({ order }) => order === selectedLines.value.at(-1)?.order);
  return (
    <>
      <div class="row" ref={element}>
        {row.cells.map((cell, index) => {
          const side = row.cells.length > 1 ? SIDES[index] : undefined;
          const isOtherSide = side && selected?.side && side !== selected.side;
          const isSelected = cell && selected && !isOtherSide && covers(selected, cell.line);
          return (
            <LineView
              key={index}
              cell={cell}
              side={side}
              isSelected={isSelected}
              query={query.value}
              isWhole={cell && isShownWhole(path, cell.line)}
            />
          );
        })}
        {endsSelection && !isDragging.value && !editing.value && <SelectionActions />}
      </div>
      {findings?.map((finding) => (
        <FindingCard key={finding.id} finding={finding} />
      ))}
      {notes?.map((note) => (
        <NoteEditor key={note.id} note={note} />
      ))}
    </>
  );
}

function GapBand({ file, gap }: { file: ShownFile; gap: Gap }): JSX.Element {
  const label = gapLabel(gap);
  if (!file.oldBlob) return <div class="inline gap">{label}</div>;
  return (
    <button class="inline gap" onClick={() => runAndReport(showGap(file.path, gap))}>
      <UnfoldVertical /> {label}
      {gap.heading && <code class="clipped">{printable(gap.heading)}</code>}
    </button>
  );
}

function SelectionActions(): JSX.Element {
  return (
    <div class="selection-actions" role="group" aria-label="Selected lines">
      <button onClick={explainSelection}>
        <Sparkles /> Explain
      </button>
      <button onClick={() => askAbout(selectedLocation.value)}>
        <MessageSquare /> Ask
      </button>
      <button onClick={quizOnSelection}>
        <GraduationCap /> Quiz
      </button>
      <button onClick={noteOnSelection}>
        <NotebookPen /> Note
      </button>
    </div>
  );
}
