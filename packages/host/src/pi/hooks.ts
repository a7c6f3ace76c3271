import type { Host } from "../contract/host.ts";
import { textOf } from "./model-api.ts";
import { promptId, saveContext, targetOf, withSavedContext } from "./prompts.ts";
import type { Session } from "./session.ts";

const EDITING_TOOLS = new Set(["edit", "write"]);

/** Pi tells the old session what kind of fork is coming, and only the new one that it happened. */
let forkMoves = false;

/** Maps Pi's events to the plugin's hooks. A plugin pays only for the hooks that it has. */
export function registerHooks(session: Session): void {
  const { pi, plugin } = session;
  const hooks = plugin.hooks ?? {};

  if (hooks.sessionStart) {
    pi.on("session_start", () => {
      session.started = call(session, (host) => hooks.sessionStart?.(host));
    });
  }
  if (hooks.beforePrompt || hooks.afterReply || hooks.afterNavigate) followPrompts(session);
  if (hooks.afterNavigate) followNavigation(session);
  if (hooks.beforeTool) {
    pi.on("tool_call", async ({ toolName: name, input }) => {
      const toolCall = { name, input, editsFiles: EDITING_TOOLS.has(name) };
      const answer = await call(session, (host) => hooks.beforeTool?.(toolCall, host));
      return answer ? { block: true, reason: answer.deny } : undefined;
    });
  }
  pi.on("session_shutdown", () => {
    return session.close(async () => {
      if (hooks.shutdown) await call(session, (host) => hooks.shutdown?.(host));
    });
  });
}

function followPrompts(session: Session): void {
  const { pi, plugin } = session;
  let unanswered: string | undefined;

  async function endReply({ aborted }: { aborted: boolean }): Promise<void> {
    const id = unanswered;
    unanswered = undefined;
    if (id === undefined) return;
    const answer = await call(session, (host) => plugin.hooks?.afterReply?.({ id }, host));
    if (answer && !aborted) pi.sendUserMessage(answer.followUp, { deliverAs: "followUp" });
  }

  // This is the one event that typed and queued prompts both fire.
  pi.on("message_end", async ({ message }) => {
    if (message.role !== "user") return;
    // The agent goes from one queued prompt to the next without settling.
    await endReply({ aborted: false });
    const prompt = { id: promptId(session, message), text: textOf(message) };
    unanswered = prompt.id;
    const answer = await call(session, (host) => plugin.hooks?.beforePrompt?.(prompt, host));
    if (answer) saveContext(session, message, answer.context);
  });
  pi.on("context", ({ messages }) => ({ messages: withSavedContext(session, messages) }));
  pi.on("agent_settled", endReply);
}

function followNavigation(session: Session): void {
  const { pi, plugin } = session;

  async function arrive(): Promise<void> {
    const target = targetOf(session.context.sessionManager.getBranch());
    // A resumed session opens at its newest entry. The files may be about to follow this move.
    if (target) pi.appendEntry("pugi-position", { version: 1 });
    const navigation = { target, hostRestoredFiles: false };
    await call(session, (host) => plugin.hooks?.afterNavigate?.(navigation, host));
  }

  pi.on("session_tree", arrive);
  pi.on("session_before_fork", ({ entryId, position }, { sessionManager }) => {
    forkMoves = position === "before" || entryId !== sessionManager.getLeafId();
  });
  pi.on("session_start", async ({ reason }) => {
    if (reason !== "fork" || !forkMoves) return;
    forkMoves = false;
    await arrive();
  });
}

async function call<Answer>(
  session: Session,
  hook: (host: Host) => Promise<Answer> | undefined,
): Promise<Answer | undefined> {
  await session.started;
  try {
    const { withHost } = await import("./calls.ts");
    return await withHost(session, async (host) => hook(host));
  } catch (error) {
    const { failure } = await import("../command/execute.ts");
    session.post({ kind: "failure", text: failure(session.plugin, error).text });
    return undefined;
  }
}
