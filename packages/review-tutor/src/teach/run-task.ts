import type { ModelChoice, Runner } from "@pugi/host/contract/runner";
import { UserError } from "@pugi/toolkit/errors";
import { count } from "@pugi/toolkit/text/format";
import type { Input } from "../change/input.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { isCheckedOut } from "../source/checkout.ts";
import { describeChange, readChangeTool } from "./change-text.ts";
import type { JobContext } from "./jobs.ts";
import { type CheckoutState, instructions, type Reader } from "./prompts.ts";
import { ReplyError } from "./replies.ts";

/** Who is asked, about what, and for whom. */
export interface RequestContext extends ModelChoice {
  runner: Runner;
  reader: Reader;
  input: Input;
  repository?: Repository;
  minutes: number;
}

export interface Task<Result> {
  prompt: string;
  /** The path of the file that matters most. */
  focus?: string;
  /** A `ReplyError` gives the model one chance to repair its reply. */
  read(reply: string): Result;
}

/** Puts one task to a new read-only child, and ends that child. */
export async function runTask<Result>(
  context: RequestContext,
  task: Task<Result>,
  progress: JobContext,
): Promise<Result> {
  const { runner, model, effort, reader, input, repository, minutes } = context;
  const deadline = AbortSignal.timeout(Math.ceil(minutes * 60_000));
  const options = {
    signal: AbortSignal.any([progress.signal, deadline]),
    onEvent: progress.onEvent,
  };
  const child = await runner.start({
    model,
    effort,
    instructions: instructions(reader, await checkoutStateOf(context)),
    repository: repository?.root,
    tools: { read_change: readChangeTool(input) },
  });

  try {
    const reply = await child.ask(
      `${describeChange(input, task.focus)}\n\n${task.prompt}`,
      options,
    );
    try {
      return task.read(reply.text);
    } catch (error) {
      if (!(error instanceof ReplyError)) throw error;
      const corrected = await child.ask(`${error.message} Send the corrected JSON alone.`, options);
      return task.read(corrected.text);
    }
  } catch (error) {
    if (!deadline.aborted) throw error;
    throw new UserError(
      `The model did not finish in ${count(minutes, "minute")}.`,
      "Try again, or raise the answerMinutes option.",
    );
  } finally {
    await child.close();
  }
}

async function checkoutStateOf({ repository, input }: RequestContext): Promise<CheckoutState> {
  if (!repository) return "none";
  return (await isCheckedOut(repository, input)) ? "same" : "different";
}
