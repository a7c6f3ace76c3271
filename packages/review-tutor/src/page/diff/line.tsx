import type { JSX } from "preact";
import type { Side } from "../../helpers/diff/lines.ts";
import { lexer } from "../text/libraries.ts";
import { endingOf, indentOf, piecesOf } from "./pieces.ts";
import type { Cell } from "./rows.ts";

interface Props {
  cell: Cell | undefined;
  /** The column that it stands in. Absent in the unified layout. */
  side?: Side;
  isSelected?: boolean;
}

const KINDS = { "+": "added", "-": "removed", " ": "unchanged" };

/** Numbers and signs are drawn by the style sheet, so that copied code is code alone. */
export function LineView({ cell, side, isSelected }: Props): JSX.Element {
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
      <Code cell={cell} />
    </div>
  );
}

function Code({ cell }: { cell: Cell }): JSX.Element {
  const ending = endingOf(cell);
  const pieces = piecesOf(cell, lexer.loaded.value).map(({ isMarked, tokens }) => {
    const spans = tokens.map(({ text, kind }) =>
      kind ? <span class={`syntax-${kind}`}>{text}</span> : text,
    );
    return isMarked ? <mark>{spans}</mark> : spans;
  });
  return (
    <code style={{ "--indent": indentOf(cell.line) }}>
      {pieces}
      {ending && <small>{ending}</small>}
    </code>
  );
}
