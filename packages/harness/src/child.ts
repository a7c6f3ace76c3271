import type { AskOptions, Child, ChildEvent, ChildSetup, Reply } from "@pugi/host/contract/runner";
import { UsageError } from "@pugi/toolkit/errors";
import { readingTools } from "@pugi/toolkit/reading/tools";
import { parseJson } from "@pugi/toolkit/text/json";
import type { Answer, Connector } from "./connector.ts";
import { DEFAULT_MODEL } from "./names.ts";
import type { Variables } from "./process/environment.ts";
import { exitError } from "./process/query.ts";
import type { Scratch } from "./process/scratch.ts";
import { runProgram } from "./run-program.ts";
import { startToolServer, type Tools } from "./tool-server.ts";
import { composePrompt, type Exchange } from "./transcript.ts";

/** Holds even when the caller sets no deadline of its own. */
const LONGEST_ANSWER_SECONDS = 3600;

interface Turn {
  setup: ChildSetup;
  prompt: string;
  tools: Tools;
  emit: (event: ChildEvent) => void;
}

/** Each question is one run of the program, so a child holds no process or file in between. */
export function createChild(connector: Connector, env: Variables, setup: ChildSetup): Child {
  checkChoice(connector, setup);
  const tools = { ...(setup.repository && readingTools(setup.repository)), ...setup.tools };
  const history: Exchange[] = [];
  const closing = new AbortController();
  let pending: Promise<Reply> | undefined;

  async function ask(question: string, options: AskOptions): Promise<Reply> {
    const signal = AbortSignal.any([options.signal, closing.signal]);
    const calls: Exchange["calls"] = [];
    const turn: Turn = {
      setup,
      prompt: composePrompt(history, question),
      tools: recording(tools, calls, signal),
      emit: (event) => options.onEvent?.(event),
    };
    const limits = { env, signal, seconds: LONGEST_ANSWER_SECONDS };
    const answer = await runProgram(connector, limits, (scratch) => run(connector, scratch, turn));
    history.push({ question, calls, answer: answer.text });
    return { ...answer, model: answer.model ?? setup.model };
  }

  return {
    async ask(question, options) {
      if (pending) throw new Error("A child takes one question at a time.");
      pending = ask(question, options);
      return pending.finally(() => (pending = undefined));
    },
    async close() {
      closing.abort();
      await pending?.catch(() => {});
    },
  };
}

async function run(connector: Connector, scratch: Scratch, turn: Turn): Promise<Answer> {
  const { setup, prompt, tools, emit } = turn;
  // Given none, a program fails or falls back on its own.
  const instructions = setup.instructions.trim() || "Answer the user.";
  const toolServer = Object.keys(tools).length > 0 ? await startToolServer(tools) : undefined;
  try {
    const spec = await connector.launch(scratch, {
      model: setup.model === DEFAULT_MODEL ? undefined : setup.model,
      effort: setup.effort,
      instructionsFile: await scratch.write("instructions.md", instructions),
      toolServer,
      extraTools: setup.extraTools ?? [],
    });
    const running = scratch.start(spec);
    running.write(prompt);
    running.closeInput();

    const reader = connector.reader(emit);
    for await (const line of running.lines) reader.read(parseJson(line));
    const exit = await running.exit();
    const answer = reader.finish();
    if (!answer || exit.code !== 0) throw exitError(exit);
    if (!answer.text.trim()) throw new Error("its answer was empty");
    return answer;
  } finally {
    toolServer?.close();
  }
}

function recording(tools: Tools, calls: Exchange["calls"], cancel: AbortSignal): Tools {
  const entries = Object.entries(tools).map(([name, tool]) => {
    async function run(input: unknown, { signal }: { signal: AbortSignal }): Promise<string> {
      const result = await tool.run(input, { signal: AbortSignal.any([signal, cancel]) });
      calls.push({ name, input, result });
      return result;
    }
    return [name, { ...tool, run }] as const;
  });
  return Object.fromEntries(entries);
}

function checkChoice({ label, efforts }: Connector, { model, effort }: ChildSetup): void {
  if (!/^[^\s-]\S*$/.test(model)) {
    throw new UsageError(`${JSON.stringify(model)} is not a model id.`, `Name one of ${label}'s.`);
  }
  if (effort !== undefined && efforts && !efforts.includes(effort)) {
    throw new UsageError(
      `${label} has no effort level ${JSON.stringify(effort)}.`,
      `Choose one of ${efforts.join(", ")}.`,
    );
  }
}
