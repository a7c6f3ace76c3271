/** `undefined` for text that is not JSON, such as a torn line or a launcher's notice. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * The lines of a JSON Lines stream. Only a line feed ends one: `readline` would also split at the
 * U+2028 that JSON leaves unescaped. Throws once the stream has passed `maxMegabytes`.
 */
export async function* readLines(
  chunks: AsyncIterable<Uint8Array>,
  maxMegabytes = Infinity,
): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let size = 0;
  let unfinished = "";
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxMegabytes * 1024 * 1024) {
      throw new Error(`it printed more than ${maxMegabytes} MB`);
    }
    const [first = "", ...rest] = decoder.decode(chunk, { stream: true }).split("\n");
    unfinished += first;
    for (const next of rest) {
      yield unfinished;
      unfinished = next;
    }
  }
  if (unfinished) yield unfinished;
}
