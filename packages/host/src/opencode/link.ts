import { BroadcastChannel } from "node:worker_threads";
import type { Input, Size, Theme } from "@pugi/toolkit/terminal/screen";

/** From the server half, where the plugin runs, to the TUI half, which has the terminal. */
export type Request =
  | { type: "hello" }
  | { type: "footer"; lines: string[]; isAsking: boolean }
  | { type: "openSession"; sessionId: string }
  | { type: "alert"; id: string; text: string }
  | { type: "select"; id: string; title: string; choices: { label: string; detail?: string }[] }
  | { type: "show"; id: string }
  | { type: "draw"; id: string; rows: string[] }
  | { type: "suspend" | "resume" | "close"; id: string };

/** Keys pressed at OpenCode's prompt. `enter` does nothing there, as the prompt is empty. */
export type PromptKey = "escape" | "enter" | "submit";

export type Response =
  | { type: "ready" }
  | { type: "key"; key: PromptKey }
  | { type: "viewport"; id: string; size: Size; theme: Theme }
  | { type: "input"; id: string; input: Input }
  | { type: "suspended"; id: string }
  | { type: "done"; id: string; index?: number };

export interface Link<Sent, Received> {
  send(message: Sent): void;
  /** Returns the function that stops listening. */
  listen(listener: (message: Received) => void): () => void;
  close(): void;
}

/** OpenCode runs a plugin's two halves in two threads of one process, which a channel can join. */
export function openLink<Sent, Received>(plugin: string): Link<Sent, Received> {
  const channel = new BroadcastChannel(`pugi:${plugin}`);
  const listeners = new Set<(message: Received) => void>();
  let isOpen = true;
  channel.onmessage = ({ data }) => {
    for (const listener of listeners) listener(data as Received);
  };
  channel.unref();
  return {
    send(message) {
      if (isOpen) channel.postMessage(message);
    },
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    close() {
      isOpen = false;
      channel.close();
    },
  };
}

export function nextResponse<Type extends "done" | "suspended" | "viewport">(
  link: Link<Request, Response>,
  type: Type,
  id: string,
): Promise<Extract<Response, { type: Type }>> {
  return new Promise((resolve) => {
    const stop = link.listen((response) => {
      if (response.type !== type || !("id" in response) || response.id !== id) return;
      stop();
      resolve(response as Extract<Response, { type: Type }>);
    });
  });
}
