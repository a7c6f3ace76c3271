import { scratchFolder } from "@pugi/testkit/scratch";
import { waitUntil } from "@pugi/testkit/wait";
import { onTestFinished } from "vitest";
import { optionsSchema } from "../src/config/options.ts";
import { serve } from "../src/serve.ts";

export const CHOICE = { harness: "test", model: "plain" };
export const READER = { level: "expert", language: "Deutsch" };

/** A host's runner whose children answer with `reply(prompt, askOptions, setup)`. */
export function scriptedRunner(reply) {
  const children = [];
  return {
    name: "test",
    label: "Test",
    children,
    models: async () => [
      { id: "plain", label: "Plain", efforts: [] },
      { id: "thinker", label: "Thinker", efforts: ["low", "high"] },
      { id: "pinned", label: "Pinned", efforts: ["high"] },
    ],
    async start(setup) {
      const child = { setup, prompts: [], isClosed: false };
      children.push(child);
      return {
        async ask(prompt, options) {
          options.signal.throwIfAborted();
          child.prompts.push(prompt);
          return { text: await reply(prompt, options, setup) };
        },
        close: async () => void (child.isClosed = true),
      };
    },
  };
}

/** What the page would do with a tutor's URL. */
export function clientOf(url) {
  const { origin, hash } = new URL(url);
  const { token, input: inputId } = Object.fromEntries(new URLSearchParams(hash.slice(1)));

  function post(name, body = {}) {
    const headers = { authorization: `Bearer ${token}` };
    return fetch(`${origin}/api/${name}`, { method: "POST", headers, body: JSON.stringify(body) });
  }

  async function call(name, body = {}) {
    const response = await post(name, { inputId, ...body });
    const reply = await response.json();
    if (!response.ok) throw new Error(reply.error);
    return reply;
  }

  /** Stays connected, as an open page does, and collects the events. */
  async function watch() {
    const events = [];
    const leave = new AbortController();
    let text = "";
    const sink = new WritableStream({
      write(chunk) {
        const lines = (text + chunk).split("\n");
        text = lines.pop();
        events.push(...lines.map((line) => JSON.parse(line)));
      },
    });
    const { body } = await post("events");
    body
      .pipeThrough(new TextDecoderStream())
      .pipeTo(sink, leave)
      .catch(() => {});
    const next = (type) =>
      waitUntil(
        () => events.find((event) => event.type === type),
        () => type,
      );
    return { events, next, close: () => leave.abort() };
  }

  /** Asks something of the tutor, and gives the event with which that work ended. */
  async function teach(name, body = {}) {
    const page = await watch();
    try {
      await call(name, { choice: CHOICE, reader: READER, ...body });
      return await page.next("ended");
    } finally {
      page.close();
    }
  }
  return { origin, token, inputId, post, call, watch, teach };
}

export async function startServer(cwd, { runner, options = {}, ...given } = {}) {
  const setup = { cwd, home: scratchFolder(), source: "worktree", ...given };
  const { signal } = new AbortController();
  const server = await serve(
    { ...setup, options: optionsSchema.parse(options) },
    { signal, runner },
  );
  onTestFinished(() => server.stop());
  return { ...clientOf(server.url), server, home: setup.home };
}

export function numbered(count, label = "line") {
  return Array.from({ length: count }, (_, index) => `${label} ${index + 1}\n`).join("");
}
