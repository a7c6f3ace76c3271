const MAX_OUTPUT_MEGABYTES = 128;

/**
 * The lines of a program's output. Only a line feed ends one: `readline` would also split at the
 * U+2028 that JSON leaves unescaped.
 */
export async function* readLines(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let size = 0;
  let open = "";
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_OUTPUT_MEGABYTES * 1024 * 1024) {
      throw new Error(`it printed more than ${MAX_OUTPUT_MEGABYTES} MB`);
    }
    const [first = "", ...rest] = decoder.decode(chunk, { stream: true }).split("\n");
    open += first;
    for (const next of rest) {
      yield open;
      open = next;
    }
  }
  if (open) yield open;
}
