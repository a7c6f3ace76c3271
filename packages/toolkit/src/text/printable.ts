const HIDDEN = /[\0-\x08\v-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
const CONTROL_PICTURES = 0x2400;

/** Replaces what a terminal would obey or hide with a visible stand-in. Tabs and LF stay. */
export function printable(text: string): string {
  return text.replace(HIDDEN, standIn);
}

/** The same for text that has to stay on one row, such as a file name or a title. */
export function printableLine(text: string): string {
  return printable(text).replace(/[\t\n]/g, standIn);
}

function standIn(character: string): string {
  const code = character.charCodeAt(0);
  if (code < 0x20) return String.fromCharCode(CONTROL_PICTURES + code);
  return `<U+${code.toString(16).toUpperCase().padStart(4, "0")}>`;
}
