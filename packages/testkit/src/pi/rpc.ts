import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import type { Entry } from "@pugi/host/pi/api";
import { textOf } from "@pugi/host/pi/model-api";
import type { Post } from "@pugi/host/pi/session";
import { readLines } from "@pugi/toolkit/text/json";
import { waitUntil } from "../wait.ts";

export interface RpcEvent {
  type: string;
  id?: string;
  method?: string;
  title?: string;
  options?: string[];
  entry?: Entry;
  error?: string;
  data?: unknown;
  [field: string]: unknown;
}

/** A running `pi --mode rpc`. */
export class PiRpc {
  readonly events: RpcEvent[] = [];
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #exited: Promise<unknown>;
  readonly #answered = new Set<RpcEvent>();
  #stderr = "";
  #requests = 0;

  constructor(program: string, args: string[], options: { cwd: string; env: NodeJS.ProcessEnv }) {
    this.#child = spawn(program, args, options);
    this.#exited = once(this.#child, "close");
    this.#child.stderr.setEncoding("utf8").on("data", (text: string) => (this.#stderr += text));
    void this.#readEvents();
  }

  async #readEvents(): Promise<void> {
    for await (const line of readLines(this.#child.stdout)) {
      this.events.push(JSON.parse(line) as RpcEvent);
    }
  }

  /** What plugins have put in the chat: results, failures and notes. */
  posts(since = 0): Post[] {
    const entries = this.events.slice(since).flatMap((event) => event.entry ?? []);
    return entries.map((entry) => entry.data as Post).filter((data) => data?.kind !== undefined);
  }

  async request<Data>(type: string, fields: object = {}): Promise<Data> {
    const id = `request-${++this.#requests}`;
    this.#send({ id, type, ...fields });
    const response = await this.waitFor((event) => event.id === id, `the answer to ${type}`);
    if (response.error) throw new Error(response.error);
    return response.data as Data;
  }

  /** Sends a prompt and waits until the agent has settled. */
  async prompt(message: string): Promise<void> {
    const since = this.events.length;
    await this.request("prompt", { message });
    await this.settled(since);
  }

  async settled(since: number): Promise<void> {
    await this.waitFor((event) => event.type === "agent_settled", "the agent to settle", since);
  }

  /** Runs a slash command and returns its last post. One that asks waits for `choose`. */
  async command(message: string): Promise<Post | undefined> {
    const since = this.events.length;
    await this.request("prompt", { message });
    return this.posts(since).at(-1);
  }

  /** Answers the next question with the row that begins so, or backs out. Returns the question. */
  async choose(label: string | undefined): Promise<RpcEvent> {
    const isOpen = (event: RpcEvent) => event.method === "select" && !this.#answered.has(event);
    const question = await this.waitFor(isOpen, "a question");
    this.#answered.add(question);
    const value = question.options?.find((row) => label !== undefined && row.startsWith(label));
    if (label !== undefined && !value) {
      throw new Error(`No "${label}" in ${JSON.stringify(question)}`);
    }
    this.#send({ type: "extension_ui_response", id: question.id, value, cancelled: !value });
    return question;
  }

  state(): Promise<{ sessionId: string; sessionFile: string; thinkingLevel: string }> {
    return this.request("get_state");
  }

  /** What `/tree` does on the newest message with this text, be it a prompt or a reply. */
  async goTo(text: string): Promise<void> {
    await this.command(`/go-to ${await this.#entryId(text)}`);
  }

  /** What `/fork` does on the prompt with this text. */
  async fork(text: string): Promise<void> {
    await this.request("fork", { entryId: await this.#entryId(text) });
  }

  waitFor(wanted: (event: RpcEvent) => boolean, what: string, since = 0): Promise<RpcEvent> {
    return waitUntil(
      () => {
        const found = this.events.slice(since).find(wanted);
        if (found || this.#child.exitCode === null) return found;
        throw new Error(`Pi exited before ${what}.\n${this.#stderr}`);
      },
      () => `${what}. Pi's last events: ${JSON.stringify(this.events.slice(-5))}\n${this.#stderr}`,
    );
  }

  async close(): Promise<void> {
    this.#child.stdin.end();
    await this.#exited;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #entryId(text: string): Promise<string> {
    const { entries } = await this.request<{ entries: Entry[] }>("get_entries");
    const entry = entries.findLast(({ message }) => {
      return (
        (message?.role === "user" || message?.role === "assistant") && textOf(message) === text
      );
    });
    if (!entry) throw new Error(`The session has no message "${text}".`);
    return entry.id;
  }

  #send(message: object): void {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }
}
