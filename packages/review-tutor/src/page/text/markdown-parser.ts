import MarkdownIt from "markdown-it";
import { type Citation, findCitations } from "../../change/citations.ts";
import type { FileNames } from "../../change/file-names.ts";

/** Nobody means bold by Python's `__init__`. */
const DUNDER = /__\w+?__/y;

// Raw HTML is off by default. Without the image rule, nothing here can make the browser fetch.
export const parser = new MarkdownIt().disable("image");
// A link may lead to a file of the change. The renderer gives an address only to web links.
parser.validateLink = () => true;
parser.normalizeLink = (url) => url;

const citationsByText = new WeakMap<object, Citation[]>();

parser.inline.ruler.before("emphasis", "underscore_in_name", (state, isSilent) => {
  const { src, pos } = state;
  if (src[pos] !== "_") return false;
  const citations = citationsByText.get(state) ?? findCitations(src, state.env.names as FileNames);
  citationsByText.set(state, citations);
  const isInPath = citations.some(({ start, end }) => start <= pos && pos < end);
  DUNDER.lastIndex = pos;
  const literal = DUNDER.exec(src)?.[0] ?? (isInPath ? "_" : undefined);
  if (literal === undefined) return false;
  if (!isSilent) state.pending += literal;
  state.pos += literal.length;
  return true;
});

export type Parser = typeof parser;
