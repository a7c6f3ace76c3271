import type { Navigation } from "../contract/hooks.ts";
import type { Entry } from "./api.ts";
import type { Message, UserMessage } from "./model-api.ts";
import type { Session } from "./session.ts";

// Pi gives a prompt no id until it is stored, so a mark goes into the session just before it, and
// the mark's id is the prompt's. `/tree` and `/fork` land on the mark, and a fork copies it.
const MARK = "pugi-prompt";

interface Mark {
  version: 1;
  /** Where the prompt was first sent, which a fork does not change. */
  sessionId: string;
  sentAt: number;
}

interface PromptContext {
  version: 1;
  sentAt: number;
  text: string;
}

/** The id of a prompt that is about to be stored. The first plugin to ask writes the mark. */
export function promptId({ pi, context }: Session, { timestamp }: UserMessage): string {
  const { sessionManager } = context;
  const latest = sessionManager
    .getBranch()
    .findLast((entry) => entry.customType === MARK || entry.message?.role === "user");
  if (latest?.customType === MARK && (latest.data as Mark).sentAt === timestamp) return latest.id;

  const mark: Mark = { version: 1, sessionId: sessionManager.getSessionId(), sentAt: timestamp };
  pi.appendEntry(MARK, mark);
  return String(sessionManager.getLeafId());
}

/** Where a branch ends. The middle of a reply is neither before nor after a prompt. */
export function targetOf(branch: Entry[]): Navigation["target"] {
  const index = branch.findLastIndex((entry) => entry.customType === MARK);
  const mark = branch[index];
  if (!mark) return undefined;

  const prompt = { sessionId: (mark.data as Mark).sessionId, promptId: mark.id };
  const messages = branch.slice(index).flatMap((entry) => entry.message ?? []);
  const prompts = messages.filter((message) => message.role === "user").length;
  if (prompts === 0) return { ...prompt, moment: "before" };
  const last = messages.findLast((message) => message.role !== "system");
  const hasEnded = last?.role === "assistant" && last.stopReason !== "toolUse";
  return prompts === 1 && hasEnded ? { ...prompt, moment: "after" } : undefined;
}

/** Kept beside the prompt and not in it, so the user's text comes back unchanged from `/tree`. */
export function saveContext(session: Session, { timestamp }: UserMessage, text: string): void {
  const saved: PromptContext = { version: 1, sentAt: timestamp, text };
  session.pi.appendEntry(contextType(session), saved);
}

export function withSavedContext(session: Session, messages: Message[]): Message[] {
  const texts = new Map<number, string>();
  for (const { customType, data } of session.context.sessionManager.getBranch()) {
    const saved = data as PromptContext;
    if (customType === contextType(session)) texts.set(saved.sentAt, saved.text);
  }
  return messages.map((message) => {
    const text = message.role === "user" && texts.get(message.timestamp);
    if (!text) return message;
    const { content } = message;
    if (typeof content === "string") return { ...message, content: `${content}\n\n${text}` };
    return { ...message, content: [...content, { type: "text", text }] };
  });
}

function contextType({ plugin }: Session): string {
  return `pugi-${plugin.name}-context`;
}
