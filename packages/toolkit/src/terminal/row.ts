import { RESET } from "./style.ts";
import { pieces, quickWidth, STYLES, widthOf } from "./width.ts";

export function stripStyles(styled: string): string {
  return styled.replace(STYLES, "");
}

/** At most `width` cells. A row that had more ends in the ellipsis. */
export function clip(styled: string, width: number, ellipsis = ""): string {
  return take(styled, width, ellipsis).text;
}

/** Exactly `width` cells. */
export function fit(styled: string, width: number, ellipsis = ""): string {
  const { text, used } = take(styled, width, ellipsis);
  return text + " ".repeat(Math.max(0, width - used));
}

/** At most `width` cells, from cell `from` on. Half of a wide character shows as a space. */
export function slice(styled: string, from: number, width: number): string {
  return cut(styled, from, width).text;
}

/** Exactly `width` cells, with one text at each end. The left one gives way first. */
export function spread(left: string, right: string, width: number): string {
  const end = take(right === "" ? "" : ` ${right}`, width, "…");
  return fit(left, width - end.used, "…") + end.text;
}

/** Breaks one line wherever a row is full, as suits code. */
export function wrap(styled: string, width: number): string[] {
  return carryStyles(breakAnywhere(styled, Math.max(1, width)));
}

/** Breaks lines between words, as suits prose. */
export function wrapWords(styled: string, width: number): string[] {
  const lines = styled.split("\n");
  return carryStyles(lines.flatMap((line) => breakAtSpaces(line, Math.max(1, width))));
}

interface Cut {
  text: string;
  used: number;
  isWhole: boolean;
}

function take(styled: string, width: number, ellipsis: string): Cut {
  const quick = quickWidth(styled) ?? Infinity;
  if (quick <= width) return { text: styled, used: quick, isWhole: true };
  const plain = cut(styled, 0, width);
  if (plain.isWhole || ellipsis === "" || widthOf(ellipsis) > width) return plain;
  const { text, used } = cut(styled, 0, width - widthOf(ellipsis));
  return { text: text + ellipsis, used: used + widthOf(ellipsis), isWhole: false };
}

function cut(styled: string, from: number, width: number): Cut {
  const to = from + Math.max(0, width);
  let text = "";
  let used = 0;
  let column = 0;
  for (const piece of pieces(styled)) {
    const start = Math.max(0, from - column);
    const end = Math.min(piece.width, to - column);
    column += piece.width;
    if (piece.kind === "style" || (start === 0 && end === piece.width)) {
      text += piece.text;
      used += piece.width;
    } else if (start < end && (piece.kind === "narrow" || start > 0)) {
      text += piece.kind === "narrow" ? piece.text.slice(start, end) : " ".repeat(end - start);
      used += end - start;
    }
    if (column > to) {
      return { text: text.includes("\x1b") ? text + RESET : text, used, isWhole: false };
    }
  }
  return { text, used, isWhole: true };
}

function breakAnywhere(styled: string, width: number): string[] {
  const rows: string[] = [];
  let row = "";
  let used = 0;
  function add(text: string, cells: number): void {
    if (used + cells > width) {
      rows.push(row);
      row = "";
      used = 0;
    }
    row += text;
    used += cells;
  }

  for (const piece of pieces(styled)) {
    if (piece.kind === "narrow" && used + piece.width > width) {
      for (const letter of piece.text) add(letter, 1);
    } else if (piece.width > width) add("…", 1);
    else add(piece.text, piece.width);
  }
  return [...rows, row];
}

function breakAtSpaces(line: string, width: number): string[] {
  if ((quickWidth(line) ?? Infinity) <= width) return [line];
  const rows: string[] = [];
  const expanded = Array.from(pieces(line), (piece) => piece.text).join("");
  let row = "";
  let used = 0;
  for (const [, gap = "", word = ""] of expanded.matchAll(/( *)([^ ]*)/g)) {
    const cells = widthOf(gap + word);
    if (used + cells <= width) {
      row += gap + word;
      used += cells;
    } else if (widthOf(word) === 0) {
      row += word;
    } else {
      if (used > 0) rows.push(row);
      const parts = breakAnywhere(used > 0 ? word : row + gap + word, width);
      row = parts.pop() ?? "";
      used = widthOf(row);
      for (const part of parts) rows.push(part);
    }
  }
  return [...rows, row];
}

/** Makes each row stand alone: it opens the styles that are in force, and closes them. */
function carryStyles(rows: string[]): string[] {
  // Only the last use of a code matters, so this stays small however long the line is.
  const inForce = new Set<string>();
  return rows.map((row) => {
    const opening = [...inForce].join("");
    for (const code of row.match(STYLES) ?? []) {
      inForce.delete(code);
      if (code === RESET) inForce.clear();
      else inForce.add(code);
    }
    return opening + row + (inForce.size > 0 ? RESET : "");
  });
}
