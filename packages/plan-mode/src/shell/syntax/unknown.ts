// Before a command runs, parts of its words are not known yet. Such a part stays in the word as its
// source text between two NULs, which no real argument can hold. So the same rules judge a command
// beforehand and again, on its final words, as it starts.
const MARK = "\0";
const NAME_MARK = `${MARK}\x01`;
const UNKNOWN_PART = /\0[^\0]*\0/g;

export function unknown(source: string): string {
  return `${MARK}${source}${MARK}`;
}

/** A part that will be the name of a file or commit. Should that look like a flag, the run says so. */
export function unknownName(source: string): string {
  return `${NAME_MARK}${source}${MARK}`;
}

export function isKnown(word: string): boolean {
  return !word.includes(MARK);
}

export function mayBeFlag(word: string): boolean {
  return word.startsWith(MARK) && !word.startsWith(NAME_MARK);
}

/** What can follow a space in this value. */
export function furtherWord(value: string, source: string): string {
  const holdsOnlyNames =
    !/\s/.test(fillUnknown(value, "")) && !value.match(UNKNOWN_PART)?.some(mayBeFlag);
  return holdsOnlyNames ? unknownName(source) : unknown(source);
}

export function fillUnknown(word: string, text: string): string {
  return word.replace(UNKNOWN_PART, text);
}

/** The word as it was written. */
export function shown(word: string): string {
  return word.replaceAll(NAME_MARK, "").replaceAll(MARK, "");
}
