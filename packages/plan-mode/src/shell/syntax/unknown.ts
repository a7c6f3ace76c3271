// Before a command runs, parts of its words are not known yet. Such a part stays in the word as its
// source text between two NULs, which no real argument can hold. So the same rules judge a command
// beforehand and again, on its final words, as it starts.
const MARK = "\0";
const UNKNOWN_PART = /\0[^\0]*\0/g;

export function unknown(source: string): string {
  return `${MARK}${source}${MARK}`;
}

export function isKnown(word: string): boolean {
  return !word.includes(MARK);
}

export function startsUnknown(word: string): boolean {
  return word.startsWith(MARK);
}

export function fillUnknown(word: string, text: string): string {
  return word.replace(UNKNOWN_PART, text);
}

/** The word as it was written. */
export function shown(word: string): string {
  return word.replaceAll(MARK, "");
}
