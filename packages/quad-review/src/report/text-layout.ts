import { styleText } from "node:util";
import { clip, wrapWords } from "@pugi/toolkit/terminal/row";
import { printable, printableLine } from "@pugi/toolkit/text/printable";

export type Style = "bold" | "dim" | "red" | "yellow" | "green" | "cyan" | "magenta";

const MIN_WIDTH = 40;
/** Longer lines of prose are hard to read, however wide the terminal. */
const MAX_WIDTH = 120;

/** Colours and breaks the lines of a report. Where the width is not known, no line is broken. */
export class TextLayout {
  readonly #color: boolean;
  readonly width: number | undefined;

  constructor({ color, columns }: { color: boolean; columns?: number }) {
    this.#color = color;
    this.width = columns && Math.min(MAX_WIDTH, Math.max(MIN_WIDTH, columns));
  }

  /** The host says whether there is colour, and its screen need not be this process's output. */
  paint(style: Style | Style[], text: string): string {
    return this.#color ? styleText(style, text, { validateStream: false }) : text;
  }

  /** One line that is already printable, broken between words. Its later rows are indented. */
  hang(line: string, first = "", later = `${first}  `): string[] {
    const rows = this.width === undefined ? [line] : wrapWords(line, this.width - later.length);
    return rows.map((row, index) => (index === 0 ? first : later) + row);
  }

  /** Untrusted text of several lines, indented. A line keeps its own indentation when it breaks. */
  paragraph(text: string): string[] {
    return printable(text)
      .split("\n")
      .flatMap((line) => {
        const indentation = `  ${/^\s{0,20}/.exec(line)?.[0] ?? ""}`.replaceAll("\t", "  ");
        return this.hang(line.trimStart(), indentation, indentation);
      });
  }

  /** An untrusted line of code after its gutter. */
  code(gutter: string, text: string, style: Style): string[] {
    const shown = printable(text).replaceAll("\t", "  ");
    const first = gutter + (/^ {0,20}/.exec(shown)?.[0] ?? "");
    const rows = this.hang(shown.trim(), first, " ".repeat(first.length + 4));
    return rows.map((row) => this.paint(style, row));
  }

  /** Untrusted lines under a heading, or nothing when there are none. */
  list(heading: string, lines: string[]): string[] {
    if (lines.length === 0) return [];
    return [
      this.paint("bold", heading),
      ...lines.flatMap((line) => this.hang(printableLine(line), "  ")),
    ];
  }

  oneRow(line: string): string {
    return this.width === undefined ? line : clip(line, this.width, "…");
  }
}
