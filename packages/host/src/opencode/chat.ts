import type { Agent } from "../contract/host.ts";
import type { ModelChoice } from "../contract/runner.ts";
import { answer, type Client, modelName, type Part, type PromptBody } from "./api.ts";
import type { Terminal } from "./terminal.ts";

/** Marks a posted block, so that no plugin takes it for a prompt. */
const POSTED = "pugiPost";
const TOAST_MS = 10_000;

interface PostOptions {
  /** The model reads it too. */
  forAgent?: boolean;
  /** It has to wait for the end of a turn. */
  onHeld?: () => void;
  onShown?: () => void;
}

type Held = Record<"posts" | "prompts", (() => Promise<void>)[]>;

export function isPost(parts: Part[]): boolean {
  return parts.some((part) => part.type === "text" && part.metadata?.[POSTED] === true);
}

/** Everything that a plugin says in the user's sessions. */
export class Chat {
  readonly #client: Client;
  readonly #title: string;
  readonly #terminal: Terminal;
  readonly #held = new Map<string, Held>();
  /** Sessions that were sent a prompt. OpenCode calls them idle until its hooks have run. */
  readonly #starting = new Set<string>();

  constructor(client: Client, title: string, terminal: Terminal) {
    this.#client = client;
    this.#title = title;
    this.#terminal = terminal;
  }

  toast(message: string): void {
    const body = { title: this.#title, message, variant: "info", duration: TOAST_MS } as const;
    // A toast that cannot be shown has nowhere else to go.
    this.#client.tui.showToast({ body }).catch(() => {});
  }

  /** Adds a block to the conversation without starting a turn. */
  async post(id: string, text: string, options: PostOptions = {}): Promise<void> {
    const state = await this.#whenIdle(id, "posts", async () => {
      await this.#post(id, text, options.forAgent ?? false);
      options.onShown?.();
    });
    if (state === "held") options.onHeld?.();
  }

  /** The turn of a sent prompt has begun or failed, so OpenCode's own status is right again. */
  markStarted(id: string): void {
    this.#starting.delete(id);
  }

  /** Delivers what had to wait for the end of a turn: posts first, as a prompt starts the next. */
  async release(id: string): Promise<void> {
    if (!this.#held.has(id) || (await this.#isBusy(id))) return;
    await this.#deliver(id);
  }

  async #deliver(id: string): Promise<void> {
    const { posts = [], prompts = [] } = this.#held.get(id) ?? {};
    this.#held.delete(id);
    for (const deliver of [...posts, ...prompts]) await deliver();
  }

  agent(id: string): Agent {
    return {
      isBusy: async () => this.#held.has(id) || (await this.#isBusy(id)),
      send: async (text, choice) => {
        await this.#whenIdle(id, "prompts", async () => {
          await this.#send(id, text, await this.#settings(id, choice));
        });
      },
      startFresh: async (text, choice) => {
        const fresh = await answer(this.#client.session.create({ body: {} }));
        await this.#send(fresh.id, text, await this.#settings(id, choice));
        this.#terminal.openSession(fresh.id);
      },
    };
  }

  /** A running turn would take any new message up at its next step, even a posted block. */
  async #whenIdle(
    id: string,
    kind: keyof Held,
    deliver: () => Promise<void>,
  ): Promise<"held" | "delivered"> {
    // Holding comes before asking, so that a turn which ends in between still releases it.
    const held = this.#held.get(id) ?? { posts: [], prompts: [] };
    held[kind].push(deliver);
    this.#held.set(id, held);
    if (await this.#isBusy(id)) return "held";
    await this.#deliver(id);
    return "delivered";
  }

  async #post(id: string, text: string, forAgent: boolean): Promise<void> {
    const session = await answer(this.#client.session.get({ path: { id } }));
    if (session.revert) {
      // Any new message would make the user's pending undo permanent.
      if (this.#terminal.isAttached) await this.#terminal.alert(text);
      else this.toast(text);
      return;
    }
    const part = { type: "text", text, ignored: !forAgent, metadata: { [POSTED]: true } } as const;
    const body = { ...(await this.#settings(id)), noReply: true, parts: [part] };
    await answer(this.#client.session.prompt({ path: { id }, body }));
  }

  async #send(id: string, text: string, settings: Partial<PromptBody>): Promise<void> {
    const body: PromptBody = { ...settings, parts: [{ type: "text", text }] };
    this.#starting.add(id);
    try {
      await answer(this.#client.session.promptAsync({ path: { id }, body }));
    } catch (error) {
      this.#starting.delete(id);
      throw error;
    }
  }

  async #isBusy(id: string): Promise<boolean> {
    if (this.#starting.has(id)) return true;
    const statuses = await answer(this.#client.session.status());
    return (statuses[id]?.type ?? "idle") !== "idle";
  }

  /** A message without these would move the session to the default agent and model. */
  async #settings(id: string, choice?: ModelChoice): Promise<Partial<PromptBody>> {
    const request = { path: { id }, query: { limit: 1 } };
    const last = (await answer(this.#client.session.messages(request))).at(-1)?.info;
    const agent = last?.agent === "compaction" ? undefined : last?.agent;
    if (choice) return { agent, model: modelName(choice.model), variant: choice.effort };
    if (!last) return {};
    const { providerID, modelID, variant } = last.role === "user" ? last.model : last;
    return { agent, model: { providerID, modelID }, variant };
  }
}
