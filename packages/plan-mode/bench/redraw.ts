import { setImmediate } from "node:timers/promises";
import type { Ui } from "@pugi/host/contract/host";
import type { Runner } from "@pugi/host/contract/runner";
import { runCommand } from "@pugi/testkit/command";
import type { Screen } from "@pugi/toolkit/terminal/screen";
import { plugin } from "../src/plugin.ts";
import { longPlan } from "./fixtures.ts";

const SIZE = { width: 180, height: 50 };
const PIECE = /[^]{1,200}/g;

/** Draws the board after each piece that planners stream. A ends first, so its plan is laid out. */
export async function redrawTimes(root: string, steps: number): Promise<number[]> {
  const times: number[] = [];
  const text = longPlan(steps);
  let board: Screen | undefined;
  let working = 2;

  const runner: Runner = {
    name: "scripted",
    label: "Scripted",
    models: async () => [],
    start: async ({ model }) => ({
      close: async () => {},
      async ask(_prompt, { onEvent }) {
        for (const [delta] of text.repeat(model === "a" ? 1 : 3).matchAll(PIECE)) {
          onEvent?.({ type: "text", delta });
          await setImmediate();
          const start = performance.now();
          board?.render(SIZE);
          times.push(performance.now() - start);
        }
        if (--working === 0) board?.handle({ type: "key", key: "ctrl+c" });
        return { text, model, usage: { inputTokens: 1, outputTokens: 1 } };
      },
    }),
  };
  const ui: Ui = {
    select: async () => undefined,
    show: (open) =>
      new Promise((close) => {
        board = open({ theme: "dark", redraw() {}, suspend: (work) => work(), close });
      }),
  };
  const words = ["--planner", "scripted:a", "--planner", "scripted:b", "A task"];
  await runCommand(plugin, words, { cwd: root, runner, ui });
  return times;
}
