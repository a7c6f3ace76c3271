import { setTimeout as sleep } from "node:timers/promises";
import type { Navigation } from "../contract/hooks.ts";
import { answer, type Client, type Message, type Session } from "./api.ts";
import { isPost } from "./chat.ts";

const FORK_MARK = / \(fork #\d+\)$/;
const SETTLE_MS = 250;

/**
 * Where a new session was forked from. OpenCode records no origin and gives the copied messages new
 * ids, but it keeps the title and each message's time.
 */
export async function forkOrigin(client: Client, fork: Session): Promise<Navigation["target"]> {
  if (!FORK_MARK.test(fork.title)) return undefined;
  const copied = await settledMessages(client, fork.id);
  const title = fork.title.replace(FORK_MARK, "");
  const sessions = await answer(client.session.list());
  const candidates = sessions.filter((session) => {
    return session.id !== fork.id && session.title.replace(FORK_MARK, "") === title;
  });

  for (const { id } of candidates) {
    const messages = await answer(client.session.messages({ path: { id } }));
    const isOrigin = copied.every(({ info }, index) => {
      return info.time.created === messages[index]?.info.time.created;
    });
    if (!isOrigin) continue;
    const next = messages.slice(copied.length).find(isPrompt);
    if (next) return { sessionId: id, promptId: next.info.id, moment: "before" };
    const last = messages.findLast(isPrompt);
    if (last) return { sessionId: id, promptId: last.info.id, moment: "after" };
  }
  return undefined;
}

/** The messages are copied after the session is announced, and no event marks the end of that. */
async function settledMessages(client: Client, id: string, seen = -1): Promise<Message[]> {
  const messages = await answer(client.session.messages({ path: { id } }));
  if (messages.length === seen) return messages;
  await sleep(SETTLE_MS);
  return settledMessages(client, id, messages.length);
}

function isPrompt({ info, parts }: Message): boolean {
  return info.role === "user" && !isPost(parts);
}
