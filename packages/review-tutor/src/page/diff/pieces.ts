import { printable, revealInvisible } from "@pugi/toolkit/text/printable";
import type { OrderedLine } from "../../change/lines.ts";
import { LIMITS } from "../../config/limits.ts";
import type { Side } from "../../helpers/diff/lines.ts";
import { changedWords, type Span } from "../../helpers/diff/words.ts";
import type { Lexer, Token } from "../text/lexer.ts";
import type { Cell } from "./rows.ts";

/** A run of a line that is either all marked or all unmarked. */
export interface Piece {
  isMarked: boolean;
  tokens: Token[];
}

const TAB_SIZE = 4;

const tokensByLine = new WeakMap<OrderedLine, Token[] | undefined>();

interface Showing {
  /** Text to mark in place of the changed words. */
  found?: string;
  /** A long line is clipped unless this is set. */
  isWhole?: boolean;
}

/** A line cut where its marks begin and end, with its syntax colours kept. */
export function piecesOf(cell: Cell, lexer: Lexer | undefined, showing: Showing = {}): Piece[] {
  const start = shownText(cell.line);
  const rest = showing.isWhole ? visible(cell.line.text.slice(LIMITS.shownLineLength)) : "";
  const text = start + rest;
  const coloured = (lexer && tokensOf(cell, lexer)) ?? [{ text: start, kind: "" }];
  const tokens = [...coloured, { text: rest, kind: "" }];

  const marks = showing.found ? occurrences(text, showing.found) : changedSpans(cell);
  const cuts = [0, ...marks.flatMap((mark) => [mark.start, mark.end]), text.length];
  return cuts.slice(1).map((end, index) => ({
    isMarked: index % 2 === 1,
    tokens: sliceTokens(tokens, cuts[index] ?? 0, end),
  }));
}

/** What is special about the end of a line, which the eye could not tell. */
export function endingOf({ line, partner }: Cell): string | undefined {
  if (line.lacksNewline) return "No newline at end of file";
  if (!partner || partner.lacksNewline) return undefined;
  if (line.text === partner.text && line.text.includes("\ufffd")) return "Not UTF-8";
  if (line.text.endsWith("\r") === partner.text.endsWith("\r")) return undefined;
  return line.text.endsWith("\r") ? "CRLF" : "LF";
}

/** In columns. */
export function indentOf({ text }: OrderedLine): number {
  const margin = /^[ \t]*/.exec(text)?.[0] ?? "";
  return margin.replaceAll("\t", " ".repeat(TAB_SIZE)).length;
}

function shownText({ text }: OrderedLine): string {
  return visible(text.slice(0, LIMITS.shownLineLength));
}

function visible(text: string): string {
  return printable(revealInvisible(text.replace(/\r$/, "")));
}

function changedSpans({ line, partner }: Cell): Span[] {
  if (!partner) return [];
  const [text, other] = [shownText(line), shownText(partner)];
  return sideOf(line) === "old" ? changedWords(text, other).old : changedWords(other, text).new;
}

function occurrences(text: string, wanted: string): Span[] {
  const pattern = new RegExp(wanted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gi");
  return [...text.matchAll(pattern)].map(({ index }) => ({
    start: index,
    end: index + wanted.length,
  }));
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
