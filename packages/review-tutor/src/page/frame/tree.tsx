import { useComputed, useSignal } from "@preact/signals";
import { withCommas } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import {
  Check,
  ChevronDown,
  ChevronRight,
  ListFilter,
  NotebookPen,
  TriangleAlert,
} from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ChangedFile } from "../../change/input.ts";
import { focusSoon, isNarrow, treeOpen } from "../state/layout.ts";
import { notesByPath } from "../state/notes.ts";
import { currentPath, filter, filteredFiles, viewed } from "../state/reading.ts";
import { jumpToFile } from "../state/selection.ts";
import { files, findingsByPath } from "../state/session.ts";
import { StatusIcon } from "../widgets/labels.tsx";
import { VirtualList } from "../widgets/virtual-list.tsx";
import { type TreeRow, treeRows } from "./tree-rows.ts";

const ROW_HEIGHT = 28;
const INDENT_PX = 14;

export function FileTree(): JSX.Element {
  const closed = useSignal<ReadonlySet<string>>(new Set());
  const rows = useComputed(() => {
    return treeRows(filteredFiles.value, filter.value.trim() === "" ? closed.value : new Set());
  }).value;

  function toggle(path: string): void {
    const next = new Set(closed.value);
    if (!next.delete(path)) next.add(path);
    closed.value = next;
  }

  function render(index: number): JSX.Element | undefined {
    const row = rows[index];
    if (!row) return undefined;
    if (row.file) return <FileRow key={row.path} row={row} file={row.file} />;
    const isOpen = (rows[index + 1]?.depth ?? 0) > row.depth;
    return (
      <button
        key={row.path}
        class="inline tree-row muted"
        style={indent(row)}
        aria-expanded={isOpen}
        onClick={() => toggle(row.path)}
      >
        {isOpen ? <ChevronDown /> : <ChevronRight />}
        <span class="clipped">{printableLine(row.name)}</span>
      </button>
    );
  }

  return (
    <>
      <label class="inline search">
        <ListFilter />
        <input
          id="filter"
          placeholder="Filter files"
          aria-label="Filter files"
          autocomplete="off"
          value={filter.value}
          onInput={({ currentTarget }) => (filter.value = currentTarget.value)}
          onKeyDown={({ key }) => {
            const first = rows.find((row) => row.file);
            if (key === "Enter" && first) goToFile(first.path);
          }}
        />
      </label>
      <div class="scroller">
        <VirtualList
          count={rows.length}
          leaf={16}
          estimate={(start, end) => (end - start) * ROW_HEIGHT}
          render={render}
          pinned={rows.findIndex(({ path }) => path === currentPath.value)}
        />
        {rows.length === 0 && <p class="remark">No files</p>}
      </div>
      <footer class="inline">
        <progress aria-label="Files viewed" value={viewed.value.size} max={files.value.length} />
        {withCommas(viewed.value.size)} of {withCommas(files.value.length)} viewed
      </footer>
    </>
  );
}

function FileRow({ row, file }: { row: TreeRow; file: ChangedFile }): JSX.Element {
  const { path } = file;
  const isCurrent = currentPath.value === path;
  const isViewed = viewed.value.has(path);
  const notes = notesByPath.value.get(path)?.length;
  const findings = findingsByPath.value.get(path)?.filter(({ state }) => state !== "dismissed");
  const element = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isCurrent) element.current?.scrollIntoView({ block: "nearest" });
  }, [isCurrent]);

  return (
    <button
      ref={element}
      class={isViewed ? "inline tree-row muted" : "inline tree-row"}
      style={indent(row)}
      title={printableLine(path)}
      aria-current={isCurrent}
      onClick={() => goToFile(path)}
    >
      <StatusIcon status={file.status} />
      <span class="clipped">{printableLine(row.name)}</span>
      {findings && findings.length > 0 && (
        <span class="inline note-count finding-count">
          <TriangleAlert role="img" aria-label="findings" /> {findings.length}
        </span>
      )}
      {notes && (
        <span class="inline note-count">
          <NotebookPen role="img" aria-label="notes" /> {notes}
        </span>
      )}
      {isViewed && <Check class="status-added" role="img" aria-label="viewed" />}
    </button>
  );
}

function goToFile(path: string): void {
  jumpToFile(path);
  if (isNarrow.value) treeOpen.value = false;
  focusSoon("diff");
}

function indent({ depth }: TreeRow): { paddingLeft: string } {
  return { paddingLeft: `${8 + depth * INDENT_PX}px` };
}
