// What a job hands to its next run on the same pull request. It travels in the summary, with a copy
// in each review, since a review cannot be deleted. See adr/0006.

import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { UserError } from "@pugi/toolkit/errors";
import * as z from "zod";
import { shrinkMemory } from "../findings/memory.ts";
import type { Comment, Conversation } from "../forge/contract/pull-request.ts";
import { type Memory, memorySchema, NO_MEMORY } from "../record/memory.ts";
import { markerOf, trustedMarkerOf } from "./markers.ts";

const stateSchema = z.object({
  version: z.literal(1),
  /** Counts the runs that posted. */
  serial: z.int(),
  head: z.string(),
  headSince: z.number(),
  /** The commands that have been carried out or refused, so that each counts once. */
  handled: z.array(z.string()),
  /** Overrides, and interference with our comments. Every later summary repeats these. */
  record: z.array(z.string()),
  /** Whether findings may have been erased, and nobody has broken the glass since. */
  isLost: z.boolean(),
  memory: memorySchema,
});

export type State = z.output<typeof stateSchema>;

/** A comment takes 65,536 characters, and the rest is for people. */
const MAX_ENCODED_LENGTH = 40_000;
const MAX_DECODED_BYTES = 16_000_000;
const MAX_RECORD_ENTRIES = 20;
const MIN_FINDINGS_KEPT = 5;
const MIN_SHARE_KEPT = 1e-4;
/** The default level is far slower, and saves little more. */
const COMPRESSION = { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } };
const FIRST_STATE = { version: 1, serial: 0, head: "", headSince: 0, isLost: false } as const;

/** Ours for this job, whoever has edited it. The first release wrote one for all jobs. */
export function findSummary({ threads }: Conversation, job: string): Comment | undefined {
  const ours = threads.map(({ comments }) => comments[0]).filter((comment) => comment.isOurs);
  return (
    ours.findLast((comment) => markerOf(comment)?.kind === "summary" && isOf(comment, job)) ??
    ours.findLast(({ body }) => body.startsWith("<!-- quad-review -->"))
  );
}

/** The newest state that only we have written, as of the pull request's present head. */
export function readState(conversation: Conversation, job: string): State {
  const { head, headSince, threads } = conversation;
  const ours = threads.map(({ comments }) => comments[0]).filter((comment) => comment.isOurs);
  const copies = ours.flatMap((comment) => {
    const { job: owner, kind, state } = trustedMarkerOf(comment) ?? {};
    return owner === job && state !== undefined ? [{ comment, kind, state: decode(state) }] : [];
  });
  const newest = copies.toSorted((a, b) => a.state.serial - b.state.serial).at(-1);

  const found = newest?.state ?? { ...FIRST_STATE, handled: [], record: [], memory: NO_MEMORY };
  const state = found.head === head ? found : { ...found, head, headSince };
  if (copies.some(({ kind }) => kind === "summary")) return state;

  // An edit can take the marker away too.
  const traces = ours.filter((one) => isOf(one, job) || (one.editedBy && !markerOf(one)));
  if (traces.length === 0) return state;
  const summary = findSummary(conversation, job);
  const isLost =
    !newest ||
    traces.some(
      (one) => one !== summary && one.editedBy && one.createdAt >= newest.comment.createdAt,
    );
  const editor = summary?.editedBy;
  const event = editor ? `The summary was edited by ${editor}.` : "The summary was missing.";
  const outcome = isLost
    ? "Earlier findings could not be read back."
    : "Earlier findings were read back from the last review.";
  return { ...withRecord(state, `${event} ${outcome}`), isLost: state.isLost || isLost };
}

export function withRecord(state: State, event: string): State {
  const record = new Set([...state.record, `At ${state.head.slice(0, 7)}: ${event}`]);
  return { ...state, record: [...record].slice(-MAX_RECORD_ENTRIES) };
}

export function encodeState(state: State): string {
  let encoded = "";
  for (const memory of smallerAndSmaller(state.memory)) {
    const json = JSON.stringify({ ...state, memory });
    encoded = brotliCompressSync(json, COMPRESSION).toString("base64");
    if (encoded.length <= MAX_ENCODED_LENGTH) break;
  }
  return encoded;
}

/** What saves a second reading goes late, and the worst findings never. */
function* smallerAndSmaller(memory: Memory): Generator<Memory> {
  yield memory;
  const shrunk = shrinkMemory(memory);
  yield { ...memory, oldRows: shrunk.oldRows };
  // Dismissed findings must not crowd out one that stands.
  const dismissed = new Set(shrunk.dismissals.map(({ finding }) => finding));
  const ranked = shrunk.findings.toSorted(
    (a, b) => Number(dismissed.has(a.id)) - Number(dismissed.has(b.id)),
  );
  for (let share = 1; share > MIN_SHARE_KEPT; share /= 2) {
    const findings = ranked.slice(0, MIN_FINDINGS_KEPT + ranked.length * share);
    const dismissals = shrunk.dismissals.filter((one) =>
      findings.some(({ id }) => id === one.finding),
    );
    const oldRows = shrunk.oldRows.slice(0, shrunk.oldRows.length * share);
    yield { ...shrunk, findings, dismissals, oldRows };
  }
}

function decode(encoded: string): State {
  try {
    const limit = { maxOutputLength: MAX_DECODED_BYTES };
    const json = brotliDecompressSync(Buffer.from(encoded, "base64"), limit).toString();
    return stateSchema.parse(JSON.parse(json));
  } catch (cause) {
    throw new UserError(
      "The summary on the pull request was written by a newer quad-review, or is damaged.",
      "Upgrade the gate in this job, or give the job another name with --job.",
      { cause },
    );
  }
}

function isOf(comment: Comment, job: string): boolean {
  return markerOf(comment)?.job === job;
}
