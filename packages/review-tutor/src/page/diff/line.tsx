import { count } from "@pugi/toolkit/text/format";
import type { JSX } from "preact";
import { LIMITS } from "../../config/limits.ts";
import type { Side } from "../../helpers/diff/lines.ts";
import { showWhole } from "../state/reading.ts";
import { lexer } from "../text/libraries.ts";
import { endingOf, indentOf, piecesOf } from "./pieces.ts";
import type { Cell } from "./rows.ts";

interface Props {
  cell: Cell | undefined;
  /** The column that it stands in. Absent in the unified layout. */
  side?: Side;
  isSelected?: boolean;
  /** What Find is looking for. */
  query?: string;
  isWhole?: boolean;
}

const KINDS = { "+": "added", "-": "removed", " ": "unchanged" };

/** Numbers and signs are drawn by the style sheet, so that copied code is code alone. */
export function LineView({ cell, side, isSelected, ...showing }: Props): JSX.Element {
  if (!cell) return <div class="line absent" />;
  const { line } = cell;
  return (
    <div
      class={`line ${KINDS[line.sign]}${isSelected ? " selected" : ""}`}
      data-order={line.order}
      data-side={side}
    >
      {side !== "new" && <span class="number old" data-number={line.old} />}
      {side !== "old" && <span class="number new" data-number={line.new} />}
      <Code cell={cell} {...showing} />
    </div>
  );
}

function Code({ cell, query, isWhole }: Props & { cell: Cell }): JSX.Element {
  const { line, path } = cell;
  const found = query && line.text.toLowerCase().includes(query.toLowerCase()) ? query : undefined;
  const hidden = isWhole ? 0 : line.text.length - LIMITS.shownLineLength;
  const ending = endingOf(cell);
  const pieces = piecesOf(cell, lexer.loaded.value, { found, isWhole }).map(
    ({ isMarked, tokens }) => {
      const spans = tokens.map(({ text, kind }) =>
        kind ? <span class={`syntax-${kind}`}>{text}</span> : text,
      );
      return isMarked ? <mark class={found && "found"}>{spans}</mark> : spans;
    },
  );
  return (
    <code style={{ "--indent": indentOf(line) }}>
      {pieces}
      {hidden > 0 && (
        <button class="rest-of-line" onClick={() => showWhole(path, line)}>
          Show {count(hidden, "more character")}
        </button>
      )}
      {ending && <small>{ending}</small>}
    </code>
  );
}
