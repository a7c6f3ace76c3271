import type { Agent, Host } from "@pugi/host/contract/host";
import type { Workspace } from "../workspace.ts";
import { carriedBy, feedbackMessage } from "./feedback.ts";
import { wakeListener } from "./listeners.ts";
import type { Note } from "./note.ts";
import type { Notebook } from "./notebook.ts";
import { placeThreads } from "./place.ts";
import { isDraft } from "./thread.ts";

export interface Sending {
  count: number;
  /** To the agent's queue, to the disk for the session's hooks, or to whoever reads our output. */
  route: "queue" | "hooks" | "print";
}

type IsWanted = (note: Note) => boolean;

/** Sends every draft in one message. */
export async function sendDrafts(
  workspace: Workspace,
  notebook: Notebook,
  host: Pick<Host, "agent" | "session">,
): Promise<Sending> {
  if (host.agent) {
    return { count: await queue(workspace, notebook, host.agent, isDraft), route: "queue" };
  }
  const drafts = (await notebook.notes()).filter(isDraft);
  await notebook.save(addressed(drafts, "waiting", workspace));
  const count = drafts.length;
  // In an agent's own shell, as with no session at all, the reader is the one to act.
  if (workspace.session === undefined || host.session) return { count, route: "print" };
  return { count, route: (await wakeListener(workspace)) ? "queue" : "hooks" };
}

/** Passes on what a second terminal has left for this session. */
export async function queueWaiting(
  workspace: Workspace,
  notebook: Notebook,
  agent: Agent,
): Promise<void> {
  await queue(workspace, notebook, agent, waitsFor(workspace));
}

/** The message for the comments that wait to be collected. Taking it delivers them. */
export async function waitingMessage(
  workspace: Workspace,
  notebook: Notebook,
  action: "take" | "copy",
): Promise<string | undefined> {
  const { notes, message } = await compose(workspace, notebook, waitsFor(workspace));
  if (action === "take") await notebook.save(inState(notes, "sent"));
  return notes.length === 0 ? undefined : message;
}

/** A prompt that holds a comment is the proof that the agent got it. */
export async function confirmDelivery(notebook: Notebook, prompt: string): Promise<void> {
  const isCarried = carriedBy(prompt);
  if (!isCarried) return;
  const delivered = (await notebook.notes()).filter(isOnItsWay).filter(isCarried);
  await notebook.save(inState(delivered, "sent"));
}

/** Comments that nothing is going to deliver become drafts again. */
export async function recoverUndelivered(
  { session }: Workspace,
  notebook: Notebook,
  { agent }: Pick<Host, "agent">,
): Promise<void> {
  // An idle agent has an empty queue: the user took the message back, or the host was closed.
  const queueIsEmpty = agent !== undefined && !(await agent.isBusy());
  const stranded = (await notebook.notes()).filter(
    (note) =>
      isOnItsWay(note) && (session === undefined || note.session !== session || queueIsEmpty),
  );
  await notebook.save(inState(stranded, "draft"));
}

async function queue(
  workspace: Workspace,
  notebook: Notebook,
  agent: Agent,
  isWanted: IsWanted,
): Promise<number> {
  const { notes, message } = await compose(workspace, notebook, isWanted);
  if (notes.length === 0) return 0;
  // An idle agent takes the message at once, and its hook must find the notes already queued.
  await notebook.save(addressed(notes, "queued", workspace));
  try {
    await agent.send(message);
  } catch (error) {
    await notebook.save(notes);
    throw error;
  }
  return notes.length;
}

/** Line numbers are those of the working files at this moment, which is what the agent will edit. */
async function compose(
  workspace: Workspace,
  notebook: Notebook,
  isWanted: IsWanted,
): Promise<{ notes: Note[]; message: string }> {
  const threads = (await notebook.threads()).filter((thread) => thread.notes.some(isWanted));
  const placed = await placeThreads(workspace, notebook, threads);
  const notes = threads.flatMap((thread) => thread.notes.filter(isWanted));
  return { notes, message: feedbackMessage(placed, isWanted) };
}

function waitsFor({ session }: Workspace): IsWanted {
  return (note) => note.state === "waiting" && note.session === session;
}

function isOnItsWay({ state }: Note): boolean {
  return state === "queued" || state === "waiting";
}

function inState(notes: Note[], state: Note["state"]): Note[] {
  return notes.map((note) => ({ ...note, state }));
}

function addressed(notes: Note[], state: Note["state"], { session }: Workspace): Note[] {
  return notes.map((note) => ({ ...note, state, session }));
}
