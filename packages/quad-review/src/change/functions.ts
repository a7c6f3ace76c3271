// Finds functions by indentation, which needs no parser and works for nearly every language.

export interface LineRange {
  /** From 1, and inclusive. */
  start: number;
  end: number;
}

interface Block extends LineRange {
  indent: number;
  header: string;
}

const MAX_FUNCTION_LINES = 200;

/** Lines whose indentation says nothing: blank ones, comments, C's directives and labels. */
const UNSTRUCTURED = /^\s*(?:$|#(?!\w+\()|\/[/*]|\*(?:\s|\/|$)|\w+:\s*$)/;
/** Belongs to the statement above it at the same depth, as `{`, `) {` and `end` do. */
const CONTINUATION = /^\s*(?:[{}\])>]|(?:end|where|rescue|ensure|fi|done|esac)\b)/;
const FUNCTION = /\(|=>|\b(?:def|fn|func|function|sub|do)\b/;
/** These hold many functions, of which only the changed ones are wanted. */
const CONTAINER =
  /^[\w\s]*\b(?:class|interface|namespace|module|impl|trait)(?:\s+\w|\s*<)|^\s*describe\b/;

/**
 * The outermost functions that are short enough to show, in order. In a longer one, these are its
 * inner functions, loops and conditions.
 */
export function findFunctions(lines: string[]): (LineRange & { indent: number })[] {
  const found: Block[] = [];
  for (const block of findBlocks(lines)) {
    const { start, end, header } = block;
    const isNested = start <= (found.at(-1)?.end ?? 0);
    if (isNested || end === start || end - start >= MAX_FUNCTION_LINES) continue;
    if (FUNCTION.test(header) && !CONTAINER.test(header)) found.push(block);
  }
  return found;
}

/** Each statement with the deeper lines that follow it, in the order in which they start. */
function findBlocks(lines: string[]): Block[] {
  const blocks: Block[] = [];
  const open: Block[] = [];
  let previous = 0;

  function closeFrom(indent: number): void {
    for (let top = open.at(-1); top && top.indent >= indent; top = open.at(-1)) {
      top.end = previous;
      open.pop();
    }
  }

  for (const [index, line] of lines.entries()) {
    if (UNSTRUCTURED.test(line)) continue;
    const indent = indentOf(line);
    closeFrom(indent + 1);
    if (open.at(-1)?.indent !== indent || !CONTINUATION.test(line)) {
      closeFrom(indent);
      const block = { start: index + 1, end: index + 1, indent, header: line.slice(0, 200) };
      blocks.push(block);
      open.push(block);
    }
    previous = index + 1;
  }
  closeFrom(0);
  return blocks;
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
