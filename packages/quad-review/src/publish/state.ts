// What a job hands to its next run on the same pull request. It travels in the summary, with a copy
// in each review, since a review cannot be deleted. See adr/0006.

import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { UserError } from "@pugi/toolkit/errors";
import * as z from "zod";
import { bySeverity } from "../findings/finding.ts";
import type { Comment, Conversation } from "../forge/contract/pull-request.ts";
import { memorySchema, NO_MEMORY } from "../record/memory.ts";
import { markerOf, trustedMarkerOf } from "./markers.ts";
import { smallerMemories } from "./shrink.ts";

const stateSchema = z.object({
  version: z.literal(1),
  /** Counts the runs that posted. */
  serial: z.int(),
  head: z.string(),
  baseBranch: z.string().optional(),
  /** Since when the pull request has had both. */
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
/** The default level is far slower, and saves little more. */
const COMPRESSION = { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } };
const FIRST_STATE: State = {
  version: 1,
  serial: 0,
  head: "",
  headSince: 0,
  handled: [],
  record: [],
  isLost: false,
  memory: NO_MEMORY,
};

/** Ours for this job, whoever has edited it. The first release wrote one for all jobs. */
export function findSummary(conversation: Conversation, job: string): Comment | undefined {
  const ours = startedByUs(conversation);
  return (
    ours.findLast((comment) => markerOf(comment)?.kind === "summary" && isOf(comment, job)) ??
    ours.findLast(({ body }) => body.startsWith("<!-- quad-review -->"))
  );
}

/** The newest state that only we have written, as of the pull request's present head. */
export function readState(conversation: Conversation, job: string): State {
  const ours = startedByUs(conversation);
  const copies = ours.flatMap((comment) => {
    const { job: owner, kind, state } = trustedMarkerOf(comment) ?? {};
    return owner === job && state !== undefined ? [{ comment, kind, state: decode(state) }] : [];
  });
  const newest = copies.toSorted((a, b) => a.state.serial - b.state.serial).at(-1);

  const rivals = copies
    .map(({ state }) => state)
    .filter((one) => one.serial === newest?.state.serial);
  const state = atPresentHead(withFindingsOf(rivals, newest?.state ?? FIRST_STATE), conversation);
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

/** Runs that post at once without the lock have one serial, and neither knows what the other found. */
function withFindingsOf(rivals: State[], state: State): State {
  const worstFirst = [state, ...rivals]
    .flatMap(({ memory }) => memory.findings)
    .toSorted(bySeverity);
  const findings = worstFirst.filter(
    ({ id }, at) => worstFirst.findIndex((one) => one.id === id) === at,
  );
  return { ...state, memory: { ...state.memory, findings } };
}

/** Against another base the same commit is another change, which no earlier comment was about. */
function atPresentHead(state: State, conversation: Conversation): State {
  const { head, baseBranch, headSince, threads } = conversation;
  const present = { ...state, head, baseBranch };
  if (state.head === head && (state.baseBranch ?? baseBranch) === baseBranch) return present;
  if (headSince > state.headSince) return { ...present, headSince };
  // A force-push brought this commit back, and its old job runs again. Any comment may be about the other.
  const times = threads.flatMap(({ comments }) => comments.map(({ createdAt }) => createdAt));
  return { ...present, headSince: times.reduce((a, b) => Math.max(a, b), state.headSince) };
}

export function withRecord(state: State, event: string): State {
  const record = new Set([...state.record, `At ${state.head.slice(0, 7)}: ${event}`]);
  return { ...state, record: [...record].slice(-MAX_RECORD_ENTRIES) };
}

export function encodeState(state: State): string {
  let encoded = "";
  for (const memory of smallerMemories(state.memory)) {
    const json = JSON.stringify({ ...state, memory });
    encoded = brotliCompressSync(json, COMPRESSION).toString("base64");
    if (encoded.length <= MAX_ENCODED_LENGTH) break;
  }
  return encoded;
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

function startedByUs({ threads }: Conversation): Comment[] {
  return threads.map(({ comments }) => comments[0]).filter(({ isOurs }) => isOurs);
}

function isOf(comment: Comment, job: string): boolean {
  return markerOf(comment)?.job === job;
}
