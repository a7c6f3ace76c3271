import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import type { AskOptions, ChildSetup, ExtraTool, Runner } from "@pugi/host/contract/runner";
import { runCommand, testHost } from "@pugi/testkit/command";
import { createRepository } from "@pugi/testkit/repository";
import { scratchFolder } from "@pugi/testkit/scratch";
import { TestUi } from "@pugi/testkit/screen";
import { onTestFinished, vi } from "vitest";
import { plugin } from "../src/plugin.ts";

export const FILES = { "src/app.ts": "export {};\n", "src/routes.ts": "export {};\n" };

export function planText(goal: string, ...files: string[]): string {
  return `## Goal\n${goal}\n\n## Steps\n1. Change it.\n\n## Files\n${files.map((file) => `- ${file}: why`).join("\n")}

## Risks\nFew.\n\n## How to verify\nRun the tests.\n\n## Open questions\nNone.\n`;
}

export const PLANS = {
  one: planText("Use a token bucket.", "`src/app.ts` (edit)", "`src/bucket.ts` (new)"),
  two: planText("Use a sliding window.", "`src/app.ts` (edit)", "`src/routes.ts` (edit)"),
};

export const UNTIDY = readFileSync(new URL("fixtures/untidy-plan.txt", import.meta.url), "utf8");

export const REVISED = `${UNTIDY.slice(UNTIDY.indexOf("# Plan"))
  .replace("client's address", "client's API key")
  .replace("3. Document the option.\n", "")}
## Replies to comments
1. It now uses the **key**.
2. Dropped.`;

export const TWO_PLANNERS = ["--planner", "demo:one", "--planner", "demo:two"];

export interface Asked extends AskOptions {
  setup: ChildSetup;
  prompt: string;
  /** What this child was asked before. */
  earlier: string[];
}

export type Model = (asked: Asked) => string | Promise<string>;

export const planOrAnswer: Model = ({ setup, prompt }) =>
  prompt.startsWith("Plan this")
    ? PLANS[setup.model as "one"]
    : `${setup.model} says: it is simpler.`;

/** A model that works until it is stopped. */
export const endless: Model = ({ signal }) =>
  new Promise((_resolve, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

interface Setting {
  model?: Model;
  options?: object;
  extraTools?: ExtraTool[] | Promise<ExtraTool[]>;
  /** A shell has no session or agent; a chat has all of Pi's capabilities. */
  kind?: "shell" | "chat";
  screens?: boolean;
}

/** A repository, a home, and a host whose runner `demo` is answered by `model`. */
export function setUp({ kind = "shell", screens = false, ...setting }: Setting = {}) {
  const repository = createRepository(FILES);
  const home = scratchFolder("pugi");
  vi.stubEnv("PUGI_HOME", home);
  writeFileSync(
    join(home, "plan-mode.json"),
    JSON.stringify({ sandbox: false, ...setting.options }),
  );

  const seen = {
    asked: [] as Asked[],
    openChildren: 0,
    posts: [] as string[],
    status: undefined as string | undefined,
    sent: [] as object[],
  };
  const runner: Runner = {
    name: "demo",
    label: "Demo",
    models: async () => [
      { id: "one", label: "One", efforts: [] },
      { id: "two", label: "Two", efforts: ["low", "high"] },
    ],
    extraTools: async () => setting.extraTools ?? [],
    async start(setup) {
      const earlier: string[] = [];
      seen.openChildren++;
      return {
        async ask(prompt, options) {
          const asked = { ...options, setup, prompt, earlier: [...earlier] };
          seen.asked.push(asked);
          const text = await (setting.model ?? planOrAnswer)(asked);
          earlier.push(prompt);
          const usage = { inputTokens: 1200, outputTokens: 300, costUsd: 0.25 };
          return { text, model: setup.model, usage };
        },
        async close() {
          seen.openChildren--;
        },
      };
    },
  };
  const chat: Partial<Host> = {
    session: { id: crypto.randomUUID() },
    resident: {
      post: async (markdown) => void seen.posts.push(markdown),
      status: (line) => void (seen.status = line),
    },
    agent: {
      isBusy: async () => false,
      send: async (text, model) => void seen.sent.push({ to: "this session", text, model }),
      startFresh: async (text, model) => void seen.sent.push({ to: "a new session", text, model }),
    },
  };
  const ui = new TestUi({ width: 110, height: 36 });
  const base = {
    cwd: repository.root,
    runner,
    ...(kind === "chat" && chat),
    ...(screens && { ui }),
  };
  const host = testHost(base);
  onTestFinished(() => plugin.hooks?.shutdown?.(host));

  return {
    repository,
    home,
    seen,
    ui,
    host,
    run: (words: string[], overrides?: Partial<Host>) =>
      runCommand(plugin, words, { ...base, ...overrides }),
    tool: (name: string, input: object) => plugin.tools?.[name]?.run(input, host),
    tryToEdit: () =>
      plugin.hooks?.beforeTool?.({ name: "write", input: {}, editsFiles: true }, host),
  };
}
