import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { UsageError, UserError } from "@pugi/toolkit/errors";
import { count } from "@pugi/toolkit/text/format";
import * as z from "zod";
import { projectPath, readLines } from "../project.ts";
import { recoverUndelivered, sendDrafts } from "./delivery.ts";
import { describeThread } from "./describe.ts";
import type { ThreadLocation } from "./locate.ts";
import { resultOfSending, sentText } from "./outcome.ts";
import { prune } from "./prune.ts";
import { openComments } from "./store.ts";
import { isDraft, newNote, newThread, type Thread } from "./thread.ts";

const PLACE = /^(?<name>.+):(?<start>\d+)(?:-(?<end>\d+))?$/s;
const SUGGESTED_IDS = 10;
const toolInput = z.object({ id: z.string(), text: z.string() });

export async function addComment(operands: string[], host: Host): Promise<Outcome> {
  const [where, text] = placeAndText(operands);
  const { name, start, end = start } = PLACE.exec(where)?.groups ?? {};
  if (name === undefined || text === "") {
    throw new UsageError(
      "A comment needs a place and a text.",
      'Try: comment src/cart.ts:12 "Why not a Map?"',
    );
  }
  const comments = await openComments(host);
  const path = await projectPath(comments.project, name);
  const lines = await readLines(comments.project, path);
  if (!lines) throw new UsageError(`There is no file ${name}.`, "Check the path.");
  const range = { start: Number(start), end: Number(end) };
  if (range.start < 1 || range.start > range.end || range.end > lines.length) {
    throw new UsageError(
      `${name} has ${count(lines.length, "line")}.`,
      "Give a line, or a range such as 3-5, within those.",
    );
  }

  const thread = newThread({ path, side: "new", text: lines, range }, await comments.threads());
  const note = newNote(thread, "comment", text);
  await comments.keepOriginal(lines);
  await comments.save([note]);
  const location: ThreadLocation = { path, lines: { ...range, side: "new" }, outdated: false };
  const data = describeThread({ ...thread, notes: [note], location });
  return { status: "ok", text: thread.id, data };
}

/** A place that came as one operand is taken whole, so its path may hold a colon and a number. */
function placeAndText(operands: string[]): [string, string] {
  const [first = "", ...rest] = operands;
  if (rest.length > 0 && PLACE.test(first)) return [first, rest.join(" ").trimStart()];
  const [, place = "", text = ""] = /^(.+?:[\d-]+)\s+(.*)$/s.exec(operands.join(" ")) ?? [];
  return [place, text];
}

export async function send(host: Host): Promise<Outcome> {
  const comments = await openComments(host);
  await recoverUndelivered(comments, host);
  const sending = await sendDrafts(comments, host);
  const summary = sentText(sending);
  const text = await resultOfSending(comments, host, { ...sending, summary });
  return { status: "ok", text, data: { sent: sending.count, text } };
}

export async function reply(operands: string[], host: Host): Promise<Outcome> {
  const [, id = "", text = ""] = /^(\S+)\s+(.*)$/s.exec(operands.join(" ")) ?? [];
  return { status: "ok", text: await replyWithTool({ id, text }, host), data: { id } };
}

export async function replyWithTool(input: unknown, host: Host): Promise<string> {
  const { id, text } = toolInput.safeParse(input).data ?? {};
  if (!id || !text?.trim()) {
    throw new UsageError(
      "A reply needs a comment's id and a text.",
      "The id is in the comment's heading.",
    );
  }
  const comments = await openComments(host);
  const thread = threadNamed(id, await comments.threads());
  await comments.save([newNote(thread, "reply", text.trim())]);
  return `Replied to ${id}.`;
}

export async function resolveThreads(ids: string[], host: Host): Promise<Outcome> {
  if (ids.length === 0) {
    throw new UsageError("Name the comment to resolve.", "--format json lists the ids.");
  }
  const comments = await openComments(host);
  const threads = await comments.threads();
  const named = [...new Set(ids)].map((id) => threadNamed(id, threads));
  const unsent = named.find(({ notes }) => notes.some(isDraft));
  if (unsent) {
    throw new UserError(`${unsent.id} has a draft.`, "Send it, or delete it in the viewer.");
  }
  const open = named.filter(({ isResolved }) => !isResolved);
  await comments.save(open.map((thread) => newNote(thread, "resolution")));
  await prune(comments, threads);
  return { status: "ok", text: `Resolved ${ids.join(", ")}.`, data: { ids } };
}

function threadNamed(id: string, threads: Thread[]): Thread {
  const named = threads.find((thread) => thread.id === id);
  if (named) return named;
  const open = threads.filter(({ isResolved }) => !isResolved).map((thread) => thread.id);
  const latest = open.slice(-SUGGESTED_IDS).join(", ");
  throw new UsageError(
    `There is no comment ${id} in this folder.`,
    latest === "" ? "None is open." : `The latest open ones are ${latest}.`,
  );
}
