// What people ask of the gate in comments, such as `/quad-review dismiss The caller checks this`.

import { hash } from "node:crypto";
import { messageOf } from "@pugi/toolkit/errors";
import { getOrCreate } from "@pugi/toolkit/maps";
import { truncate } from "@pugi/toolkit/text/format";
import type { Comment, Conversation, PullRequest, User } from "../forge/contract/pull-request.ts";
import { markerOf, postedFindings, trustedMarkerOf } from "./markers.ts";

export interface Command {
  /** Changes when its author edits the command. */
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
/** A reason runs up to the next command. */
const COMMAND =
  /^ {0,3}\/quad-review(?:[ \t]+([\w-]+):?|[ \t]*$)((?:(?!^ {0,3}\/quad-review)[^])*)/gim;
/** To show a command, to hide one or to quote one is not to give it. GitLab also quotes with `>>>`. */
const NOT_SPOKEN = [
  /^ {0,3}(`{3,}|~{3,}|>>>(?=\s*$))[^]*?(?:^ {0,3}\1|(?![^]))|<!--[^]*?(?:-->|(?![^]))/gm,
  /^ {0,3}<(pre|code|blockquote)\b[^]*?(?:<\/\1>|(?![^]))/gim,
  /^ {0,3}>.*/gm,
];
const FLAGS = /(?<!\S)(?:(?:--)?(confirm-regressed-override)|--reason)(?!\S)/gi;
const FINDING_ID = /^`?([\da-f]{8})`?(?!\w):?/i;
const MAX_REASON_LENGTH = 500;

/** The commands of people who may push, oldest first, and why any others do not count. */
export async function readCommands(
  conversation: Conversation,
  pullRequest: PullRequest,
): Promise<{ commands: Command[]; notes: string[] }> {
  const posted = postedFindings(conversation);
  const written = conversation.threads.flatMap(({ comments }) => {
    const { kind, ids } = trustedMarkerOf(comments[0]) ?? {};
    const ofThread = kind === "finding" ? ids?.[0] : undefined;
    return comments.flatMap((comment) => {
      return commandsIn(comment).map((words) => ({ comment, ofThread, ...words }));
    });
  });

  const objections = new Map<string, Promise<string | undefined>>();
  const commands: Command[] = [];
  const notes = new Set<string>();
  for (const { comment, ofThread, word, rest } of written) {
    const { author, editedBy } = comment;
    const action = ACTIONS.find((known) => known === word.toLowerCase());
    const ignore = (why: string) => notes.add(`A command from ${author.name} was ignored: ${why}.`);
    const objection = await getOrCreate(objections, author.id, () =>
      objectionTo(author, pullRequest),
    );

    if (objection !== undefined) ignore(objection);
    else if (editedBy !== undefined) ignore(`${editedBy} edited it`);
    else if (!action) ignore(`the commands are ${ACTIONS.join(", ")}`);
    else commands.push(toCommand(comment, action, rest, ofThread, posted));
  }
  return { commands: commands.toSorted((a, b) => a.createdAt - b.createdAt), notes: [...notes] };
}

function commandsIn(comment: Comment): { word: string; rest: string }[] {
  if (markerOf(comment)) return [];
  const spoken = NOT_SPOKEN.reduce((text, pattern) => text.replace(pattern, ""), comment.body);
  return [...spoken.matchAll(COMMAND)].map(([, word = "", rest = ""]) => ({ word, rest }));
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
  ofThread: string | undefined,
  posted: Map<string, unknown>,
): Command {
  const words = rest.replace(FLAGS, "").replace(/\s+/g, " ").trim();
  const [named = "", digits] = (action !== "break-glass" && FINDING_ID.exec(words)) || [];
  const id = digits?.toLowerCase();
  // In a thread, eight such digits that name no finding are a commit in the reason.
  const finding = ofThread === undefined || posted.has(id ?? "") ? id : ofThread;
  return {
    key: hash("sha256", [comment.url, action, rest.trim()].join("\n")).slice(0, 12),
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
