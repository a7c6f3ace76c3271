import MarkdownIt from "markdown-it";
import { type Citation, findCitations } from "../../change/citations.ts";
import type { FileNames } from "../../change/file-names.ts";

/** Nobody means emphasis by Python's `__init__`, or by `2*3*4`. */
const CODE_IN_PROSE = /__\w+?__|(?<=\w)\*(?=\w)/y;

// Raw HTML is off by default. Without the image rule, nothing here can make the browser fetch.
// A reference such as `[1]: x` would vanish from the text.
export const parser = new MarkdownIt().disable(["image", "reference"]);
// A link may lead to a file of the change. The renderer gives an address only to web links.
parser.validateLink = () => true;
parser.normalizeLink = (url) => url;

const citationsByText = new WeakMap<object, Citation[]>();

parser.inline.ruler.before("emphasis", "code_in_prose", (state, isSilent) => {
  const { src, pos } = state;
  if (src[pos] !== "_" && src[pos] !== "*") return false;
  const citations = citationsByText.get(state) ?? findCitations(src, state.env.names as FileNames);
  citationsByText.set(state, citations);
  const isInPath = citations.some(({ start, end }) => start <= pos && pos < end);
  CODE_IN_PROSE.lastIndex = pos;
  const literal = CODE_IN_PROSE.exec(src)?.[0] ?? (isInPath && src[pos] === "_" ? "_" : undefined);
  if (literal === undefined) return false;
  if (!isSilent) state.pending += literal;
  state.pos += literal.length;
  return true;
});

export type Parser = typeof parser;
