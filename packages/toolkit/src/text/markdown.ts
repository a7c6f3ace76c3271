import { printable, printableLine } from "./printable.ts";

/** Inside a word, as in `cache_file` and `PR#12`, an underscore or a hash means nothing. */
const SPECIAL = /[\\`*[\]<>|~&$]|(?<![a-z\d])[_#]|_(?![a-z\d])/gi;

/** Untrusted text on one line of Markdown, where it can open no link, tag, table cell or mention. */
export function escapeMarkdown(text: string): string {
  return printableLine(text.replace(/\s+/g, " "))
    .replace(SPECIAL, "\\$&")
    .replace(/(?<!\w)@(?=\w)/g, "@\u2060");
}

export function inlineCode(text: string): string {
  const ticks = backticksAround(text, 1);
  const padding = ticks.length > 1 ? " " : "";
  return `${ticks}${padding}${printableLine(text)}${padding}${ticks}`;
}

/** A block that nothing inside it can close. */
export function fenced(text: string, language = ""): string {
  const ticks = backticksAround(text, 3);
  return `${ticks}${language}\n${printable(text)}\n${ticks}`;
}

function backticksAround(text: string, atLeast: number): string {
  let length = atLeast;
  for (const [run] of text.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  return "`".repeat(length);
}
