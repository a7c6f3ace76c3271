import { withCommas } from "@pugi/toolkit/text/format";
import { printable } from "@pugi/toolkit/text/printable";
import type { OrderedLine } from "../../change/lines.ts";
import type { Side } from "../../helpers/diff/lines.ts";
import { changedWords } from "../../helpers/diff/words.ts";
import type { Lexer, Token } from "../text/lexer.ts";
import type { Cell } from "./rows.ts";

/** A run of a line that is either all changed or all unchanged. */
export interface Piece {
  isMarked: boolean;
  tokens: Token[];
}

const MAX_SHOWN_LENGTH = 5000;
const TAB_SIZE = 4;

const tokensByLine = new WeakMap<OrderedLine, Token[] | undefined>();

/** A line cut where its changed words begin and end, with its syntax colours kept. */
export function piecesOf(cell: Cell, lexer: Lexer | undefined): Piece[] {
  const { line, partner } = cell;
  const text = shownText(line);
  const tokens = (lexer && tokensOf(cell, lexer)) ?? [{ text, kind: "" }];
  const side = sideOf(line);
  const other = partner && shownText(partner);
  if (other === undefined) return [{ isMarked: false, tokens }];

  const marks = side === "old" ? changedWords(text, other).old : changedWords(other, text).new;
  const cuts = [0, ...marks.flatMap(({ start, end }) => [start, end]), text.length];
  return cuts.slice(1).map((end, index) => ({
    isMarked: index % 2 === 1,
    tokens: sliceTokens(tokens, cuts[index] ?? 0, end),
  }));
}

/** What is special about the end of a line, which the eye could not tell. */
export function endingOf({ line, partner }: Cell): string | undefined {
  const hidden = line.text.length - MAX_SHOWN_LENGTH;
  if (hidden > 0) return `${withCommas(hidden)} more characters`;
  if (line.lacksNewline) return "No newline at end of file";
  if (!partner || line.text.endsWith("\r") === partner.text.endsWith("\r")) return undefined;
  return line.text.endsWith("\r") ? "CRLF" : "LF";
}

/** In columns. */
export function indentOf({ text }: OrderedLine): number {
  const margin = /^[ \t]*/.exec(text)?.[0] ?? "";
  return margin.replaceAll("\t", " ".repeat(TAB_SIZE)).length;
}

function shownText({ text }: OrderedLine): string {
  return printable(text.slice(0, MAX_SHOWN_LENGTH).replace(/\r$/, ""));
}

function sideOf(line: OrderedLine): Side {
  return line.sign === "-" ? "old" : "new";
}

function tokensOf({ line, passage, path }: Cell, lexer: Lexer): Token[] | undefined {
  if (!tokensByLine.has(line)) {
    const side = sideOf(line);
    const lines = passage.filter((other) => other[side] !== undefined);
    const lexed = lexer(lines.map(shownText), path);
    for (const [index, other] of lines.entries()) {
      if (sideOf(other) === side) tokensByLine.set(other, lexed?.[index]);
    }
  }
  return tokensByLine.get(line);
}

function sliceTokens(tokens: Token[], start: number, end: number): Token[] {
  let offset = 0;
  return tokens.flatMap(({ text, kind }) => {
    const part = text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += text.length;
    return part === "" ? [] : { text: part, kind };
  });
}
