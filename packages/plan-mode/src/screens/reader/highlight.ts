import { stripStyles } from "@pugi/toolkit/terminal/row";
import type { Style } from "@pugi/toolkit/terminal/style";
import { STYLES } from "@pugi/toolkit/terminal/width";

/** Offsets into `textOf(rows)`. `end` is the first one after the span. */
export interface TextSpan {
  start: number;
  end: number;
}

const PIECES = new RegExp(`(${STYLES.source})|\n|[^\n\x1b]+`, "g");

export function textOf(rows: string[]): string {
  return stripStyles(rows.join("\n"));
}

export function spansOf(rows: string[], pattern: RegExp): TextSpan[] {
  return Array.from(textOf(rows).matchAll(pattern), ({ 0: text, index }) => {
    return { start: index, end: index + text.length };
  });
}

/** Adds a style to parts of rows that have styles already. The spans are in order. */
export function highlight(rows: string[], spans: TextSpan[], style: Style): string[] {
  if (spans.length === 0) return rows;
  let position = 0;
  let next = 0;
  const marked = rows.join("\n").replace(PIECES, (piece, code?: string) => {
    if (code !== undefined) return piece;
    const from = position;
    position += piece.length;
    if (piece === "\n") return piece;

    let result = "";
    let done = 0;
    for (let span = spans[next]; span && span.start < position; span = spans[++next]) {
      const start = Math.max(0, span.start - from);
      const end = Math.max(0, span.end - from);
      if (end > start) result += piece.slice(done, start) + style(piece.slice(start, end));
      done = Math.max(done, end);
      if (span.end > position) break;
    }
    return result + piece.slice(done);
  });
  return marked.split("\n");
}

/** Plain text, also across the end of a row. As in diff-review, case counts only with a capital. */
export function searchPattern(query: string): RegExp | undefined {
  const words = query.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  if (words === "") return undefined;
  return new RegExp(words.replace(/\s+/g, "[\\s│▏]+"), query === query.toLowerCase() ? "gi" : "g");
}
