/** Even at three bytes each, this many characters fit on a command line of Linux or macOS. */
const MAX_BATCH_LENGTH = 250_000;
/** Bubblewrap takes 9,000 arguments, its own among them. */
const MAX_BATCH_WORDS = 8000;

/** Groups words so that each group fits on one command line. */
export function batches(words: string[], maxCount = Infinity): string[][] {
  const groups: string[][] = [];
  const room = Math.min(maxCount, MAX_BATCH_WORDS);
  let length = 0;
  for (const word of words) {
    const last = groups.at(-1);
    if (last && last.length < room && length + word.length < MAX_BATCH_LENGTH) {
      last.push(word);
      length += word.length + 1;
    } else {
      groups.push([word]);
      length = word.length + 1;
    }
  }
  return groups;
}
