import type { Agent, ModelChoice } from "../contract/host.ts";
import { answer, type Client, modelName, type Part, type PromptBody } from "./api.ts";
import type { Terminal } from "./terminal.ts";

/** Marks a posted block, so that no plugin takes it for a prompt. */
const POSTED = "pugiPost";
const TOAST_MS = 10_000;

export function isPost(parts: Part[]): boolean {
  return parts.some((part) => part.type === "text" && part.metadata?.[POSTED] === true);
}

/** Everything that a plugin says in the user's sessions. */
export class Chat {
  readonly #client: Client;
  readonly #title: string;
  readonly #terminal: Terminal;
  readonly #held = new Map<string, (() => Promise<void>)[]>();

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
  async post(
    id: string,
    text: string,
    { forAgent = false }: { forAgent?: boolean } = {},
  ): Promise<void> {
    if (await this.#isBusy(id)) {
      // A running turn would take the block for a prompt and answer it.
      const post = () => this.post(id, text, { forAgent });
      this.#held.set(id, [...(this.#held.get(id) ?? []), post]);
      return;
    }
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

  /** Posts what had to wait for the end of a turn. */
  async release(id: string): Promise<void> {
    const posts = this.#held.get(id) ?? [];
    this.#held.delete(id);
    for (const post of posts) await post();
  }

  agent(id: string): Agent {
    return {
      isBusy: () => this.#isBusy(id),
      send: async (text, choice) => this.#send(id, text, await this.#settings(id, choice)),
      startFresh: async (text, choice) => {
        const fresh = await answer(this.#client.session.create({ body: {} }));
        await this.#send(fresh.id, text, await this.#settings(id, choice));
        this.#terminal.openSession(fresh.id);
      },
    };
  }

  async #send(id: string, text: string, settings: Partial<PromptBody>): Promise<void> {
    const body: PromptBody = { ...settings, parts: [{ type: "text", text }] };
    await answer(this.#client.session.promptAsync({ path: { id }, body }));
  }

  async #isBusy(id: string): Promise<boolean> {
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
