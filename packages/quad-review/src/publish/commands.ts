// What people ask of the gate in comments, such as `/quad-review dismiss The caller checks this`.

import { hash } from "node:crypto";
import { messageOf } from "@pugi/toolkit/errors";
import { truncate } from "@pugi/toolkit/text/format";
import type { Comment, Conversation, PullRequest, User } from "../forge/contract/pull-request.ts";
import { markerOf, trustedMarkerOf } from "./markers.ts";

export interface Command {
  /** Changes when its author edits the comment. */
  key: string;
  action: "dismiss" | "undo" | "break-glass";
  /** The finding that it names, or else that of its thread. */
  finding?: string;
  isInThread: boolean;
  who: string;
  reason: string;
  /** Whether it has the words that lifting a REGRESSED needs. */
  confirmed: boolean;
  link: string;
  createdAt: number;
}

export const CONFIRMATION = "--confirm-regressed-override";

const ACTIONS = ["dismiss", "undo", "break-glass"] as const;
const COMMAND = /^ {0,3}\/quad-review(?:[ \t]+([\w-]+):?|$)([^]*)/im;
/** To show a command, or to hide one, is not to give it. */
const NOT_SPOKEN = /^ {0,3}(`{3,}|~{3,})[^]*?(?:^ {0,3}\1|(?![^]))|<!--[^]*?(?:-->|(?![^]))/gm;
const FLAGS = /(?<!\S)(?:(?:--)?(confirm-regressed-override)|--reason)(?!\S)/gi;
const FINDING_ID = /^`?([\da-f]{8})`?(?!\w)/;
const MAX_REASON_LENGTH = 500;

/** The commands of people who may push, oldest first, and why any others do not count. */
export async function readCommands(
  { threads }: Conversation,
  pullRequest: PullRequest,
): Promise<{ commands: Command[]; notes: string[] }> {
  const written = threads.flatMap(({ comments }) => {
    const { kind, ids } = trustedMarkerOf(comments[0]) ?? {};
    const finding = kind === "finding" ? ids?.[0] : undefined;
    return comments.flatMap((comment) => {
      const match = !markerOf(comment) && COMMAND.exec(comment.body.replace(NOT_SPOKEN, ""));
      return match ? [{ comment, finding, word: match[1] ?? "", rest: match[2] ?? "" }] : [];
    });
  });

  const objections = new Map<string, Promise<string | undefined>>();
  const commands: Command[] = [];
  const notes = new Set<string>();
  for (const { comment, finding, word, rest } of written) {
    const { author, editedBy } = comment;
    const action = ACTIONS.find((known) => known === word.toLowerCase());
    const ignore = (why: string) => notes.add(`A command from ${author.name} was ignored: ${why}.`);
    if (!objections.has(author.id)) objections.set(author.id, objectionTo(author, pullRequest));
    const objection = await objections.get(author.id);

    if (objection !== undefined) ignore(objection);
    else if (editedBy !== undefined) ignore(`${editedBy} edited it`);
    else if (!action) ignore(`the commands are ${ACTIONS.join(", ")}`);
    else commands.push(toCommand(comment, action, rest, finding));
  }
  return { commands: commands.toSorted((a, b) => a.createdAt - b.createdAt), notes: [...notes] };
}

/** A failure must not fail the run, or a stranger's comment could do so where the token may not ask. */
function objectionTo(user: User, pullRequest: PullRequest): Promise<string | undefined> {
  return pullRequest.canWrite(user).then(
    (canWrite) => (canWrite ? undefined : "it takes write access"),
    (error: unknown) => `their access could not be checked (${messageOf(error)})`,
  );
}

function toCommand(
  comment: Comment,
  action: Command["action"],
  rest: string,
  ofThread?: string,
): Command {
  const words = rest.replace(FLAGS, "").replace(/\s+/g, " ").trim();
  // In a thread, eight such digits are more likely a commit in the reason.
  const [named = "", id] = (action !== "break-glass" && FINDING_ID.exec(words)) || [];
  const finding = ofThread ?? id;
  return {
    key: hash("sha256", `${comment.url}\n${comment.body}`).slice(0, 12),
    action,
    finding,
    isInThread: ofThread !== undefined,
    who: comment.author.name,
    reason: truncate(words.slice(id === finding ? named.length : 0).trim(), MAX_REASON_LENGTH),
    confirmed: [...rest.matchAll(FLAGS)].some((flag) => flag[1] !== undefined),
    link: comment.url,
    createdAt: comment.createdAt,
  };
}
