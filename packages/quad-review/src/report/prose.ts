// A model writes Markdown. Its code is shown as code, and all the rest as the plain text that it is.

import { escapeMarkdown, fenced, inlineCode } from "@pugi/toolkit/text/markdown";

/** A fence that is never closed takes the rest, as it does in any renderer. */
const CODE_BLOCK = /^( *)(`{3,}(?!`)|~{3,}(?!~))([^`\n]*)\n([^]*?)(?:^ *\2[`~]* *$|(?![^]))/gm;
/** An address is made code too, since a forge would turn it into a link. */
const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)|(?:\b[a-z]{2,10}:\/\/|\bwww\.)[^\s`]*[\w/]/gi;
/** Other names make a forge draw the block, or offer to commit it. */
const LANGUAGES =
  /^(?:c|cpp|cs|csharp|css|diff|go|html|java|javascript|js|json|jsx|kotlin|php|py|python|rb|ruby|rs|rust|bash|sh|sql|swift|toml|ts|tsx|typescript|xml|yaml)$/;

/** Untrusted text of any length, with its paragraphs, lists and code. */
export function prose(text: string): string {
  const source = text.replaceAll("\r\n", "\n");
  const blocks: string[] = [];
  let from = 0;
  for (const match of source.matchAll(CODE_BLOCK)) {
    const [whole, indent = "", , info = "", code = ""] = match;
    const lines = code.replace(/\n$/, "").split("\n");
    const unindented = lines.map((line) =>
      line.startsWith(indent) ? line.slice(indent.length) : line,
    );
    blocks.push(
      paragraphs(source.slice(from, match.index)),
      codeBlock(unindented.join("\n"), LANGUAGES.exec(info.trim())?.[0]),
    );
    from = match.index + whole.length;
  }
  return [...blocks, paragraphs(source.slice(from))].filter(Boolean).join("\n\n");
}

/** Untrusted text on one line, with its inline code. */
export function proseLine(text: string): string {
  const source = text.replace(/\s+/g, " ").trim();
  let line = "";
  let from = 0;
  for (const match of source.matchAll(CODE_SPAN)) {
    const between = escapeMarkdown(source.slice(from, match.index));
    // Two spans that touch would be read as one longer run of backticks.
    const gap = from > 0 && between === "" ? " " : between;
    line += gap + inlineCode(match[2]?.trim() || match[0]);
    from = match.index + match[0].length;
  }
  return line + escapeMarkdown(source.slice(from));
}

/**
 * GitLab runs a line such as `/merge` with our token, and some versions lose track of a fence. An
 * indented block has no such line, and is rendered without the indent.
 */
export function codeBlock(code: string, language = ""): string {
  // An empty suggestion deletes its lines, and one blank line would replace them.
  const block = code === "" ? `\`\`\`${language}\n\`\`\`` : fenced(code, language);
  return /^\/\w/m.test(block) ? block.replace(/^/gm, " ") : block;
}

function paragraphs(text: string): string {
  // These would underline a heading, draw a rule or a table, or be run by GitLab.
  const lines = text
    .split("\n")
    .map((line) => proseLine(line).replace(/^[=/:+]|^-(?! [^-\s])/, "\\$&"));
  return lines
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}
