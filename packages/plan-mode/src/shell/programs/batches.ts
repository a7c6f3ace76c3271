/** Well under the smallest limit that Linux or macOS puts on a command line. */
const MAX_BATCH_LENGTH = 60_000;

/** Groups words so that each group fits on one command line. */
export function batches(words: string[], maxCount = Infinity): string[][] {
  const groups: string[][] = [];
  let length = 0;
  for (const word of words) {
    const last = groups.at(-1);
    if (last && last.length < maxCount && length + word.length < MAX_BATCH_LENGTH) {
      last.push(word);
      length += word.length + 1;
    } else {
      groups.push([word]);
      length = word.length + 1;
    }
  }
  return groups;
}
