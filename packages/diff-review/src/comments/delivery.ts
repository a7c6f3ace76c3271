import type { Agent, Host } from "@pugi/host/contract/host";
import type { Project } from "../project.ts";
import { carriedBy, feedbackMessage } from "./feedback.ts";
import { wakeListener } from "./listeners.ts";
import { locateThreads } from "./locate.ts";
import type { Note } from "./note.ts";
import type { CommentStore } from "./store.ts";
import { isDraft, isNotice, isOnItsWay } from "./thread.ts";

export interface SendResult {
  count: number;
  /** To the agent's queue, to the disk for the session's hooks, or to whoever reads our output. */
  route: "queue" | "hooks" | "print";
}

type IsWanted = (note: Note) => boolean;

/** Sends every draft in one message. */
export async function sendDrafts(
  comments: CommentStore,
  host: Pick<Host, "agent" | "session">,
): Promise<SendResult> {
  const { project } = comments;
  const isUnsent: IsWanted = (note) => isDraft(note) || (isNotice(note) && waitsFor(project)(note));
  if (host.agent) {
    return { count: await queue(comments, host.agent, isUnsent), route: "queue" };
  }
  const drafts = (await comments.notes()).filter(isUnsent);
  await comments.save(addressed(drafts, "waiting", project));
  const count = drafts.length;
  // In an agent's own shell, as with no session at all, the reader is the one to act.
  if (project.session === undefined || host.session) return { count, route: "print" };
  return { count, route: (await wakeListener(project)) ? "queue" : "hooks" };
}

/** Passes on what a second terminal has left for this session. */
export async function queueWaiting(comments: CommentStore, agent: Agent): Promise<void> {
  await queue(comments, agent, waitsFor(comments.project));
}

/** The message for the comments that wait to be collected. Taking it delivers them. */
export async function waitingMessage(
  comments: CommentStore,
  action: "take" | "copy",
): Promise<string | undefined> {
  const { notes, message } = await compose(comments, waitsFor(comments.project));
  if (action === "take") await comments.save(inState(notes, "sent"));
  return notes.length === 0 ? undefined : message;
}

/** A prompt that holds a comment is the proof that the agent got it. */
export async function confirmDelivery(comments: CommentStore, prompt: string): Promise<void> {
  const isCarried = carriedBy(prompt);
  if (!isCarried) return;
  const delivered = (await comments.notes()).filter(isOnItsWay).filter(isCarried);
  await comments.save(inState(delivered, "sent"));
}

/** Comments that nothing is going to deliver become drafts again, and notices wait again. */
export async function recoverUndelivered(
  comments: CommentStore,
  { agent }: Pick<Host, "agent">,
): Promise<void> {
  const { session } = comments.project;
  // An idle agent has an empty queue: the user took the message back, or the host was closed.
  const queueIsEmpty = agent !== undefined && !(await agent.isBusy());
  const stranded = (await comments.notes()).filter(
    (note) =>
      isOnItsWay(note) && (session === undefined || note.session !== session || queueIsEmpty),
  );
  await comments.save(
    stranded.map((note) =>
      isNotice(note) ? forHooks(note, comments.project) : { ...note, state: "draft" },
    ),
  );
}

/** A notice goes with the next prompt or at the end of the turn. With no session, it is a draft. */
export function forHooks(note: Note, { session }: Project): Note {
  return { ...note, session, state: session === undefined ? "draft" : "waiting" };
}

async function queue(comments: CommentStore, agent: Agent, isWanted: IsWanted): Promise<number> {
  const { notes, message } = await compose(comments, isWanted);
  if (notes.length === 0) return 0;
  // An idle agent takes the message at once, and its hook must find the notes already queued.
  await comments.save(addressed(notes, "queued", comments.project));
  try {
    await agent.send(message);
  } catch (error) {
    await comments.save(notes);
    throw error;
  }
  return notes.length;
}

/** Line numbers are those of the working files at this moment, which is what the agent will edit. */
async function compose(
  comments: CommentStore,
  isWanted: IsWanted,
): Promise<{ notes: Note[]; message: string }> {
  const threads = (await comments.threads()).filter((thread) => thread.notes.some(isWanted));
  const placed = await locateThreads(comments, threads);
  const notes = threads.flatMap((thread) => thread.notes.filter(isWanted));
  return { notes, message: feedbackMessage(placed, isWanted) };
}

function waitsFor({ session }: Project): IsWanted {
  return (note) => note.state === "waiting" && note.session === session;
}

function inState(notes: Note[], state: Note["state"]): Note[] {
  return notes.map((note) => ({ ...note, state }));
}

function addressed(notes: Note[], state: Note["state"], { session }: Project): Note[] {
  return notes.map((note) => ({ ...note, state, session }));
}
