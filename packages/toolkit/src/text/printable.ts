const HIDDEN = /[\0-\x08\v-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
const CONTROL_PICTURES = 0x2400;
/** The group is a joiner or selector as emoji and scripts such as Persian use it: one, after a sign. */
const INVISIBLE = /((?<=[^\p{ASCII}\p{DI}])(?:\ufe0f?\u200d|\u200c|\ufe0f))|\p{DI}/gu;

/** Replaces what a terminal would obey or hide with a visible stand-in. Tabs and LF stay. */
export function printable(text: string): string {
  return text.replace(HIDDEN, standIn);
}

/** The same for text that has to stay on one row, such as a file name or a title. */
export function printableLine(text: string): string {
  return printable(text).replace(/[\t\n]/g, standIn);
}

/** For code under review, where a character that takes no room can hide a change or a payload. */
export function revealInvisible(text: string): string {
  return text.replace(INVISIBLE, (found, spelling?: string) => spelling ?? standIn(found));
}

function standIn(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  if (code < 0x20) return String.fromCharCode(CONTROL_PICTURES + code);
  return `<U+${code.toString(16).toUpperCase().padStart(4, "0")}>`;
}
