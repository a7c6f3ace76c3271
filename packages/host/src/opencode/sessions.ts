import { explain } from "@pugi/toolkit/errors";
import type { Hooks, Navigation } from "../contract/hooks.ts";
import type { Host } from "../contract/host.ts";
import { answer, type Event, type Part, type Session, textOf, type UserInfo } from "./api.ts";
import { isPost } from "./chat.ts";
import type { Instance } from "./instance.ts";

const EDIT_TOOLS = new Set(["edit", "write", "apply_patch", "multiedit", "patch"]);

interface State {
  /** OpenCode does not await event handlers, so the next prompt waits for these. */
  pending: Promise<unknown>;
  /** The prompt that the agent is working on. */
  promptId?: string;
  undoneTo?: string;
}

/** Turns OpenCode's events into a plugin's `Hooks`. */
export class Sessions {
  readonly #instance: Instance;
  readonly #hooks: Hooks;
  readonly #states = new Map<string, State>();
  readonly #roots = new Map<string, string>();

  constructor(instance: Instance) {
    this.#instance = instance;
    this.#hooks = instance.plugin.hooks ?? {};
  }

  /** The user's own session: this one, or the one that delegated to it. */
  async rootOf(id: string): Promise<string> {
    let root = this.#roots.get(id);
    if (root === undefined) {
      const { parentID } = await answer(this.#instance.client.session.get({ path: { id } }));
      root = parentID === undefined ? id : await this.rootOf(parentID);
      this.#roots.set(id, root);
    }
    return root;
  }

  /** A resumed session sends no event, so a session starts when it is first seen. */
  open(id: string): State {
    let state = this.#states.get(id);
    if (!state) {
      state = { pending: this.#call(id, async (host) => this.#hooks.sessionStart?.(host)) };
      this.#states.set(id, state);
    }
    return state;
  }

  async beforePrompt({ id, sessionID }: UserInfo, parts: Part[]): Promise<void> {
    if (isPost(parts) || (await this.rootOf(sessionID)) !== sessionID) return;
    const state = this.open(sessionID);
    await state.pending;
    state.promptId = id;

    const prompt = { id, text: textOf(parts) };
    const added = await this.#call(sessionID, async (host) => {
      return this.#hooks.beforePrompt?.(prompt, host);
    });
    if (!added) return;
    // Parts are stored in the order of their ids.
    const partId = `${parts.at(-1)?.id ?? `prt_${id}`}z`;
    const place = { id: partId, sessionID, messageID: id };
    parts.push({ ...place, type: "text", text: added.context, synthetic: true });
  }

  /** A subagent's calls count as its session's, or delegating would get round a refusal. */
  async beforeTool(sessionId: string, name: string, input: unknown): Promise<void> {
    if (!this.#hooks.beforeTool) return;
    const call = { name, input, editsFiles: EDIT_TOOLS.has(name) };
    const refusal = await this.#call(await this.rootOf(sessionId), async (host) => {
      return this.#hooks.beforeTool?.(call, host);
    });
    if (refusal) throw new Error(refusal.deny);
  }

  observe({ type, properties }: Event): void {
    if (type === "session.status" && properties.status.type === "busy") {
      this.#instance.chat.markStarted(properties.sessionID);
    }
    if (type === "session.error") this.#afterError(properties.sessionID);
    if (type === "session.idle") this.#afterReply(properties.sessionID);
    if (type !== "session.created" && type !== "session.updated") return;

    const session = properties.info;
    if (session.parentID !== undefined) return;
    this.#roots.set(session.id, session.id);
    if (type === "session.created") this.#afterCreate(session);
    else this.#afterUpdate(session);
  }

  async close(): Promise<void> {
    for (const [id, state] of this.#states) {
      this.#states.delete(id);
      // A question that nobody can answer any more must not hold up the exit.
      if (!this.#instance.terminal.isAttached) await state.pending;
      await this.#call(id, async (host) => this.#hooks.shutdown?.(host));
    }
  }

  #afterReply(id: string): void {
    const state = this.#states.get(id);
    if (!state) return;
    const { promptId } = state;
    state.promptId = undefined;
    this.#enqueue(id, async (host) => {
      await this.#instance.chat.release(id);
      // The event comes twice after an error, and also when nothing was running.
      if (promptId === undefined) return;
      const more = await this.#hooks.afterReply?.({ id: promptId }, host);
      if (!more) return;
      if (host.agent) await host.agent.send(more.followUp);
      // `opencode run` is ending, so the message waits in the session for whoever continues it.
      else await this.#instance.chat.post(id, more.followUp, { forAgent: true });
    });
  }

  /** A prompt can fail before its turn begins, and then no end of a turn follows. */
  #afterError(id: string): void {
    const { chat } = this.#instance;
    chat.markStarted(id);
    if (this.#states.has(id)) this.#enqueue(id, () => chat.release(id));
  }

  #afterCreate(session: Session): void {
    this.open(session.id);
    if (!this.#hooks.afterNavigate) return;
    this.#enqueue(session.id, async (host) => {
      const { forkOrigin } = await import("./fork.ts");
      const target = await forkOrigin(this.#instance.client, session);
      if (target) await this.#hooks.afterNavigate?.({ target, hostRestoredFiles: false }, host);
    });
  }

  #afterUpdate({ id, revert }: Session): void {
    const state = this.open(id);
    if (state.undoneTo === revert?.messageID) return;
    state.undoneTo = revert?.messageID;
    if (!revert) return;
    const navigation: Navigation = {
      target: { sessionId: id, promptId: revert.messageID, moment: "before" },
      hostRestoredFiles: true,
    };
    this.#enqueue(id, async (host) => this.#hooks.afterNavigate?.(navigation, host));
  }

  #enqueue(id: string, hook: (host: Host) => Promise<void>): void {
    const state = this.open(id);
    state.pending = state.pending.then(() => this.#call(id, hook));
  }

  async #call<Result>(id: string, hook: (host: Host) => Promise<Result>): Promise<Result | void> {
    try {
      return await hook(this.#instance.host(id));
    } catch (error) {
      this.#instance.note(`${this.#instance.plugin.name}: ${explain(error)}`);
    }
  }
}
