import assert from "node:assert/strict";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import type { Host } from "@pugi/host/contract/host";
import { race } from "@pugi/testkit/bench/measure";
import { steps } from "@pugi/testkit/model/script";
import { startModelServer } from "@pugi/testkit/model/server";
import { installPi } from "@pugi/testkit/pi/install";
import type { PiRpc } from "@pugi/testkit/pi/rpc";
import { plugin } from "../src/plugin.ts";
import { timed } from "./figures.ts";
import type { BenchProject } from "./project.ts";

const MODEL_MS = 1000;
const ROUNDS = 3;
const PROMPT = "Change three files";

/** The time spent in the three hooks of a turn, and the longest stall of the event loop. */
export async function turnsInProcess(project: BenchProject, host: Host) {
  const { hooks = {} } = plugin;
  const toolCall = { name: "edit", input: {}, editsFiles: true };
  const delay = monitorEventLoopDelay({ resolution: 1 });
  let stallMs = 0;

  async function playTurn(): Promise<number> {
    const prompt = { id: crypto.randomUUID(), text: PROMPT };
    project.edit(3);
    delay.reset();
    delay.enable();
    let waitMs = await timed(() => hooks.beforePrompt?.(prompt, host));
    await sleep(MODEL_MS);
    waitMs += await timed(() => hooks.beforeTool?.(toolCall, host));
    waitMs += await timed(() => hooks.afterReply?.(prompt, host));
    await hooks.shutdown?.(host);
    delay.disable();
    stallMs = Math.max(stallMs, delay.max / 1e6);
    return waitMs;
  }
  return { waitMs: (await race({ playTurn }, ROUNDS)).playTurn, stallMs };
}

/** The time that Pi waits for the built plugin in a turn with one tool call. */
export async function turnsInPi(project: BenchProject): Promise<number> {
  const toolCalls = [{ name: "read", input: { path: ".git/HEAD" } }];
  const model = await startModelServer(steps(() => sleep(MODEL_MS, { toolCalls }), "Done."));
  const pi = await installPi({ modelUrl: model.url });
  const args = ["stopwatch/start.ts", "../pi.ts", "stopwatch/stop.ts"].flatMap((path) => {
    return ["--extension", join(import.meta.dirname, path)];
  });
  const session = pi.openRpc(project.root, { args });
  try {
    // Like every command, this one waits until the checkpoints under way have been taken.
    await session.command("/rewind list");
    return (await race({ turn: () => playInPi(project, session) }, ROUNDS)).turn;
  } finally {
    await session.close();
    await model.close();
  }
}

async function playInPi(project: BenchProject, session: PiRpc): Promise<number> {
  project.edit(3);
  await session.prompt(PROMPT);
  assert.match((await session.command("/rewind list"))?.text ?? "", /before "Change/);
  return Number((await session.command("/waited"))?.text);
}
