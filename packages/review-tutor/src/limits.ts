/** Both the page and the server hold to these. */
export const LIMITS = {
  files: 20_000,
  /** Chromium and Firefox cannot scroll through many more rows than this. */
  lines: 800_000,
  pasteBytes: 16 * 1024 * 1024,
  requestBytes: 1024 * 1024,
  /** Of a question, a note or an answer to a quiz. */
  textLength: 20_000,
  quoteLength: 100_000,
  answersAtOnce: 4,
};
