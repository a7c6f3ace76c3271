import { withCommas } from "@pugi/toolkit/text/format";
import { TooLong } from "./failure.ts";

export const RAISE_CONTEXT =
  "Raise the server's context (OLLAMA_CONTEXT_LENGTH for Ollama, --ctx-size for llama.cpp, --max-model-len for vLLM)";
export const CONTEXT_ADVICE = `${RAISE_CONTEXT}, or lower \`maxDiffBytes\`.`;

/** Code has three to five. */
const MAX_CHARACTERS_PER_TOKEN = 7;
const USUAL_CHARACTERS_PER_TOKEN = 3.5;
/** No server's context is smaller, so a count below this needs no check. */
export const SMALLEST_CONTEXT = 1500;

export interface Reading {
  sent: string;
  /** The input tokens that the server reported; 0 if it gave none. */
  reported: number;
  /** What `sent` should come to, going by an earlier request of the conversation. */
  expected?: number;
  /** `unknown` is for a server that has a limit of its own and does not state it. */
  contextTokens?: number | "unknown";
}

/** Some servers drop what does not fit their context, and answer as if they had read it all. */
export function checkAllWasRead(reading: Reading): void {
  if (reading.reported === 0 || !wasCut(reading)) return;
  const bytes = withCommas(Buffer.byteLength(reading.sent));
  throw new TooLong(
    `the model read only ${withCommas(reading.reported)} tokens of a request of ${bytes} bytes`,
    CONTEXT_ADVICE,
  );
}

function wasCut({ sent, reported, expected = 0, contextTokens = Infinity }: Reading): boolean {
  // Indentation and rulers take next to no tokens.
  const characters = sent.replace(/(.)\1+/gs, "$1").length;
  const fewest = characters / MAX_CHARACTERS_PER_TOKEN;
  if (fewest >= SMALLEST_CONTEXT && reported < fewest) return true;

  if (contextTokens !== "unknown") {
    return reported <= contextTokens && Math.max(reported, expected) >= contextTokens - 1;
  }
  // Contexts are powers of two, and a count that is one by chance is rare.
  const isRound = [reported, reported + 1].some((count) => Number.isInteger(Math.log2(count)));
  const isLow = reported < sent.length / USUAL_CHARACTERS_PER_TOKEN;
  return reported >= SMALLEST_CONTEXT && isRound && isLow;
}
