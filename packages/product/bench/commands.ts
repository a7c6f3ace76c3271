import { percentile } from "@pugi/testkit/bench/measure";
import type { Display } from "./display.ts";
import { FIRST_CHANGED_LINE } from "./project.ts";

const ROUNDS = 3;
/** Pi takes no text while it shows this. */
const STILL_RUNNING = /esc to cancel/;

export interface Timed {
  label: string;
  plugin: string;
  /** Its slash command, where a host does not have it under the plugin's name. */
  names?: Record<string, string>;
  words: (round: number) => string;
  /** Matches other text in each round, unless `closeKey` takes it off the screen. */
  result: RegExp;
  closeKey?: string;
  /** Where the result ends in a question, which a shell does not ask. */
  inHosts?: Pick<Timed, "result" | "closeKey">;
  tidyUp?: (match: string) => Promise<unknown>;
}

export const COMMANDS: Timed[] = [
  {
    label: "Floor: a command that only refuses a flag",
    plugin: "quad-review",
    words: (round) => `--nothing${round}`,
    result: /'--nothing\d+'/,
  },
  {
    label: "quad-review, to the verdict",
    plugin: "quad-review",
    words: () => "--fresh",
    result: /(?<=[Rr]un )\d{8}-\d{9}/,
    inHosts: { result: /Hand the findings/, closeKey: "\x1b" },
  },
  {
    label: "rewind, to the picker's diff",
    plugin: "rewind",
    names: { "Claude Code": "rewind-files" },
    words: () => "",
    result: FIRST_CHANGED_LINE,
    closeKey: "\x1b",
  },
  {
    label: "diff-review, to the first changed line",
    plugin: "diff-review",
    names: { Pi: "diff" },
    words: () => "session",
    result: FIRST_CHANGED_LINE,
    closeKey: "Q",
  },
  {
    label: "diff-review, to the gate's first finding",
    plugin: "diff-review",
    names: { Pi: "diff" },
    words: () => "session",
    result: /P2 from quad-review/,
    closeKey: "Q",
  },
  {
    label: "review-tutor, to the URL",
    plugin: "review-tutor",
    words: () => "worktree --detach --no-open",
    result: /http:\/\/\S+#token=[\w-]+(?=&input)/,
    tidyUp: quitTutor,
  },
  {
    label: "plan-mode, to a plan by Claude Code",
    plugin: "plan-mode",
    names: { Pi: "plan", OpenCode: "plan" },
    words: (round) => `--print --planner claude task${round}`,
    result: /planned-task\d+/,
  },
];

/** A place to type commands: a host, or a shell. */
export interface Prompt {
  display: Display;
  /** On screen whenever it takes a line. */
  ready: RegExp;
  keysFor(command: Timed, words: string): string;
}

/** The median time of each. */
export async function timeCommands(commands: Timed[], prompt: Prompt): Promise<number[]> {
  const medians = [];
  for (const command of commands) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) times.push(await timeOnce(prompt, command, round));
    medians.push(percentile(times, 50));
  }
  return medians;
}

async function timeOnce(prompt: Prompt, command: Timed, round: number): Promise<number> {
  const { display, ready } = prompt;
  const before = display.text;
  await display.send(prompt.keysFor(command, command.words(round)), (screen) => screen !== before);
  const time = await display.time("\r", command.result);
  const isClosed = (screen: string) => !command.closeKey || !command.result.test(screen);
  const isIdle = (screen: string) => ready.test(screen) && !STILL_RUNNING.test(screen);
  await display.send(command.closeKey ?? "", (screen) => isClosed(screen) && isIdle(screen));
  // Read only now, as the first match can come from half of a frame.
  await command.tidyUp?.(display.matches(command.result).at(-1) ?? "");
  return time;
}

async function quitTutor(url: string): Promise<void> {
  const { origin, hash } = new URL(url);
  const headers = { authorization: `Bearer ${new URLSearchParams(hash.slice(1)).get("token")}` };
  const response = await fetch(`${origin}/api/quit`, { method: "POST", headers, body: "{}" });
  if (!response.ok) throw new Error(`The tutor did not stop: ${await response.text()}`);
}
