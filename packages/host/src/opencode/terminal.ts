import type { Choice } from "@pugi/toolkit/terminal/screen";
import { printableLine } from "@pugi/toolkit/text/printable";
import type { Ui } from "../contract/host.ts";
import {
  type Link,
  nextResponse,
  openLink,
  type PromptKey,
  type Request,
  type Response,
} from "./link.ts";
import type { Cancellation, Opener } from "./remote-screen.ts";

/** OpenCode's terminal as the server half sees it. It is attached once the TUI half has answered. */
export class Terminal {
  isAttached = false;
  readonly #link: Link<Request, Response>;
  readonly #footer = new Map<string, string[]>();
  #openScreens = 0;
  #openQuestions = 0;

  constructor(plugin: string) {
    this.#link = openLink(plugin);
    this.#link.listen(({ type }) => (this.isAttached ||= type === "ready"));
    this.#link.send({ type: "hello" });
  }

  ui(cancellation: Cancellation): Ui | undefined {
    if (!this.isAttached) return undefined;
    return {
      show: (open) => this.#show(open, cancellation),
      select: async (title, choices) => {
        // OpenCode's dialog has one line for a title, and is hidden while a screen is open.
        if (this.#openScreens === 0 && !title.includes("\n")) return this.#select(title, choices);
        const { pickerScreen } = await import("@pugi/toolkit/terminal/picker");
        return this.#show((frame) => pickerScreen(title, choices, frame), cancellation);
      },
    };
  }

  /** Replaces one part of the lines under the prompt. */
  setFooter(part: string, lines: string[]): void {
    if (lines.length === 0) this.#footer.delete(part);
    else this.#footer.set(part, lines.map(printableLine));
    const isAsking = this.#openQuestions > 0;
    this.#link.send({ type: "footer", lines: [...this.#footer.values()].flat(), isAsking });
  }

  /** Returns the function that stops listening. */
  onKey(listener: (key: PromptKey) => void): () => void {
    return this.#link.listen((response) => {
      if (response.type === "key") listener(response.key);
    });
  }

  /** Asks under the prompt. A dialog would cover the chat, which the question is about. */
  async confirm(question: string): Promise<boolean> {
    const part = crypto.randomUUID();
    this.#openQuestions++;
    this.setFooter(part, [question, "enter yes · esc no"]);
    const key = await new Promise<PromptKey>((resolve) => {
      const stop = this.onKey((pressed) => {
        stop();
        resolve(pressed);
      });
    });
    this.#openQuestions--;
    this.setFooter(part, []);
    return key === "enter";
  }

  openSession(sessionId: string): void {
    this.#link.send({ type: "openSession", sessionId });
  }

  async alert(text: string): Promise<void> {
    await this.#ask({ type: "alert", id: crypto.randomUUID(), text });
  }

  close(): void {
    this.#link.close();
  }

  async #select<Value>(title: string, choices: Choice<Value>[]): Promise<Value | undefined> {
    const index = await this.#ask({
      type: "select",
      id: crypto.randomUUID(),
      title: printableLine(title),
      choices: choices.map(({ label, detail }) => ({
        label: printableLine(label),
        detail: detail && printableLine(detail),
      })),
    });
    return index === undefined ? undefined : choices[index]?.value;
  }

  async #show<Result>(open: Opener<Result>, cancellation: Cancellation): Promise<Result> {
    const { showRemotely } = await import("./remote-screen.ts");
    this.#openScreens++;
    try {
      return await showRemotely(this.#link, open, cancellation);
    } finally {
      this.#openScreens--;
    }
  }

  async #ask(request: Request & { id: string }): Promise<number | undefined> {
    const done = nextResponse(this.#link, "done", request.id);
    this.#link.send(request);
    return (await done).index;
  }
}
