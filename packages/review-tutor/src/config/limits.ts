/** Both the page and the server hold to these. */
export const LIMITS = {
  files: 20_000,
  lines: 2_000_000,
  characters: 100_000_000,
  /** About 100 MB of HTML. Files past this are exported by name only. */
  exportedLines: 200_000,
  pasteBytes: 16 * 1024 * 1024,
  requestBytes: 1024 * 1024,
  /** Of a question, a note or an answer to a quiz. */
  textLength: 20_000,
  quoteLength: 100_000,
  /** The rest of a longer line is shown on request. */
  shownLineLength: 5000,
  answersAtOnce: 4,
  /** Each holds one of the six connections that a browser allows, and saving needs one too. */
  tabs: 5,
};
