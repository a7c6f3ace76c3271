import { realpath } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { ignoreMissing, UsageError, UserError } from "@pugi/host/errors";
import { count } from "@pugi/host/text/count";
import * as z from "zod";
import { openWorkspace, readLines, type Workspace } from "../workspace.ts";
import { recoverUndelivered, sendDrafts } from "./delivery.ts";
import { describeThread } from "./describe.ts";
import { Notebook } from "./notebook.ts";
import { outcomeOfSending, sentText } from "./outcome.ts";
import type { Place } from "./place.ts";
import { newNote, newThread } from "./thread.ts";

const PLACE = /^(?<name>.+):(?<start>\d+)(?:-(?<end>\d+))?$/s;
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
  const workspace = await openWorkspace(host);
  const path = await pathInside(workspace, resolve(host.cwd, name));
  const lines = await readLines(workspace, path);
  if (!lines) throw new UsageError(`There is no file ${name}.`, "Check the path.");
  const range = { start: Number(start), end: Number(end) };
  if (range.start < 1 || range.start > range.end || range.end > lines.length) {
    throw new UsageError(
      `${name} has ${count(lines.length, "line")}.`,
      "Give a line, or a range such as 3-5, within those.",
    );
  }

  const notebook = new Notebook(workspace, host);
  const thread = newThread({ path, side: "new", text: lines, range }, await notebook.threads());
  const note = newNote(thread, "comment", text);
  await notebook.keepOriginal(lines);
  await notebook.save(note);
  const place: Place = { path, lines: { ...range, side: "new" }, outdated: false };
  const data = describeThread({ ...thread, notes: [note], place });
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
  const workspace = await openWorkspace(host);
  const notebook = new Notebook(workspace, host);
  await recoverUndelivered(workspace, notebook, host);
  const sent = await sendDrafts(workspace, notebook, host);
  const outcome = await outcomeOfSending(
    workspace,
    notebook,
    host,
    sentText(sent, workspace, host),
  );
  return { ...outcome, data: { sent, text: outcome.text } };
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
  await append(id, "reply", text.trim(), host);
  return `Replied to ${id}.`;
}

export async function resolveThreads(ids: string[], host: Host): Promise<Outcome> {
  if (ids.length === 0) {
    throw new UsageError("Name the comment to resolve.", "--format json lists the ids.");
  }
  for (const id of ids) await append(id, "resolution", "", host);
  return { status: "ok", text: `Resolved ${ids.join(", ")}.`, data: { ids } };
}

async function append(
  id: string,
  kind: "reply" | "resolution",
  text: string,
  host: Host,
): Promise<void> {
  const notebook = new Notebook(await openWorkspace(host), host);
  const threads = await notebook.threads();
  const thread = threads.find((candidate) => candidate.id === id);
  if (!thread) {
    const open = threads
      .filter(({ isResolved }) => !isResolved)
      .slice(-10)
      .map((other) => other.id);
    const next = open.length > 0 ? `The latest open ones are ${open.join(", ")}.` : "None is open.";
    throw new UsageError(`There is no comment ${id} in this folder.`, next);
  }
  if (kind === "resolution" && thread.notes.some(({ state }) => state === "draft")) {
    throw new UserError(`${id} has a draft.`, "Send it, or delete it in the viewer.");
  }
  await notebook.save(newNote(thread, kind, text));
}

async function pathInside({ root }: Workspace, file: string): Promise<string> {
  const folder = (await realpath(dirname(file)).catch(ignoreMissing)) ?? dirname(file);
  const names = relative(root, join(folder, basename(file))).split(sep);
  if (names[0] === "..") throw new UsageError(`${file} is outside ${root}.`, "Check the path.");
  return names.join("/");
}
