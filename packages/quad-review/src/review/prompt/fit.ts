import { withCommas } from "@pugi/toolkit/text/format";
import type { DiffFile } from "../../change/diff-file.ts";
import type { Options } from "../../config/options.ts";
import { RAISE_CONTEXT } from "../../models/context-check.ts";
import { type Part, splitIntoParts } from "./parts.ts";
import { type Prompt, renderPrompt } from "./prompt.ts";

/** Fewer than code usually has, so that a part which is denser than usual still fits. */
const BYTES_PER_TOKEN = 2.5;
/** The share of a context that is kept for lookups and the reply, and the most that is kept. */
const RESERVED_SHARE = 0.25;
const MAX_RESERVED_TOKENS = 48_000;
/** Less than this could not be reviewed, so a smaller context is left to fail. */
const MIN_PART_BYTES = 1500;

/** Splits a change so that each whole prompt fits a context, which is asked for only if it may matter. */
export async function fitParts(
  code: DiffFile[],
  options: Pick<Options, "maxDiffBytes">,
  contextTokens: () => Promise<number | undefined>,
  build: (part: Part) => Prompt | Promise<Prompt>,
): Promise<{ parts: Part[]; prompts: Prompt[] }> {
  const parts = splitIntoParts(code, options);
  const prompts = await Promise.all(parts.map(async (part) => build(part)));
  const sizes = parts.map((part) => Buffer.byteLength(part.text));
  const context = Math.max(...sizes) > MIN_PART_BYTES ? await contextTokens() : undefined;
  if (context === undefined) return { parts, prompts };

  const reserved = Math.min(context * RESERVED_SHARE, MAX_RESERVED_TOKENS);
  const room = (context - reserved) * BYTES_PER_TOKEN;
  const totals = prompts.map((prompt) =>
    Buffer.byteLength(prompt.instructions + renderPrompt(prompt, "")),
  );
  if (Math.max(...totals) <= room) return { parts, prompts };

  const overhead = Math.max(...totals.map((total, index) => total - (sizes[index] ?? 0)));
  const maxDiffBytes = Math.max(MIN_PART_BYTES, Math.floor(room - overhead));
  const advice = `The smallest context among a seat's models is ${withCommas(context)} tokens. ${RAISE_CONTEXT}, or review the change in smaller steps.`;
  const smaller = splitIntoParts(code, { maxDiffBytes }, advice);
  return { parts: smaller, prompts: await Promise.all(smaller.map(async (part) => build(part))) };
}
