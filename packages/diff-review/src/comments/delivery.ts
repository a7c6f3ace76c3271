import type { Host } from "@pugi/host/contract/host";
import type { Workspace } from "../workspace.ts";
import { carries, feedbackMessage } from "./feedback.ts";
import type { Note } from "./note.ts";
import type { Notebook } from "./notebook.ts";
import { placeThreads } from "./place.ts";

/** Sends every draft in one message, and returns how many there were. */
export async function sendDrafts(
  workspace: Workspace,
  notebook: Notebook,
  { agent }: Pick<Host, "agent">,
): Promise<number> {
  const { notes, message } = await compose(workspace, notebook, (note) => note.state === "draft");
  if (notes.length === 0) return 0;
  const mark = (state: Note["state"]): Promise<void> =>
    notebook.save(...notes.map((note) => ({ ...note, state, session: workspace.session })));

  // An idle agent takes the message at once, and its hook must find the notes already queued.
  await mark(agent ? "queued" : "waiting");
  try {
    await agent?.send(message);
  } catch (error) {
    await mark("draft");
    throw error;
  }
  return notes.length;
}

/** A prompt that holds a comment is the proof that the agent got it. */
export async function confirmDelivery(notebook: Notebook, prompt: string): Promise<void> {
  const delivered = (await notebook.notes()).filter(
    (note) => isOnItsWay(note) && carries(prompt, note),
  );
  await markSent(notebook, delivered);
}

/** The message for the comments that wait to be collected. Taking it delivers them. */
export async function waitingMessage(
  workspace: Workspace,
  notebook: Notebook,
  action: "take" | "copy",
): Promise<string | undefined> {
  const isWaiting = (note: Note): boolean =>
    note.state === "waiting" && note.session === workspace.session;
  const { notes, message } = await compose(workspace, notebook, isWaiting);
  if (action === "take") await markSent(notebook, notes);
  return notes.length === 0 ? undefined : message;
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
  await notebook.save(...stranded.map((note): Note => ({ ...note, state: "draft" })));
}

function isOnItsWay({ state }: Note): boolean {
  return state === "queued" || state === "waiting";
}

function markSent(notebook: Notebook, notes: Note[]): Promise<void> {
  return notebook.save(...notes.map((note): Note => ({ ...note, state: "sent" })));
}

/** Line numbers are those of the working files at this moment, which is what the agent will edit. */
async function compose(
  workspace: Workspace,
  notebook: Notebook,
  isWanted: (note: Note) => boolean,
): Promise<{ notes: Note[]; message: string }> {
  const threads = (await notebook.threads()).filter((thread) => thread.notes.some(isWanted));
  const placed = await placeThreads(workspace, notebook, threads);
  const notes = threads.flatMap((thread) => thread.notes.filter(isWanted));
  return { notes, message: feedbackMessage(placed, isWanted) };
}
