import type { ChildEvent } from "@pugi/host/contract/runner";

/**
 * All that a model writes in answer to one question. A runner reports only the last message, and
 * a model often explains, checks one thing with a tool, and ends with a bare "Confirmed".
 */
export class ReplyText {
  readonly #earlier: string[] = [];
  #current = "";

  get soFar(): string {
    return [...this.#earlier, this.#current].filter(Boolean).join("\n\n");
  }

  add(event: ChildEvent): void {
    if (event.type === "text") this.#current += event.delta;
    if (event.type !== "message" && event.type !== "tool") return;
    const isVoid = event.type === "message" && event.isRetry;
    if (!isVoid && this.#current.trim() !== "") this.#earlier.push(this.#current);
    this.#current = "";
  }

  /** The runner's own copy of the last message is the sure one, as not all of it may have streamed. */
  finish(lastMessage: string): string {
    if (!this.#current.includes(lastMessage.trim())) this.#current = lastMessage;
    return this.soFar;
  }
}
