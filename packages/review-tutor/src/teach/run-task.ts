import type { ChildEvent, ModelChoice, Runner } from "@pugi/host/contract/runner";
import { UserError } from "@pugi/toolkit/errors";
import { count } from "@pugi/toolkit/text/format";
import type { Input } from "../change/input.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { isCheckedOut } from "../source/checkout.ts";
import type { Contents } from "../source/contents.ts";
import { describeChange, readChangeTool, readReviewedFileTool } from "./change-text.ts";
import type { JobContext } from "./jobs.ts";
import { type CheckoutState, instructions } from "./prompts.ts";
import { ReplyError } from "./replies.ts";
import { ReplyText } from "./reply-text.ts";
import type { Reader } from "./requests.ts";

/** Who is asked, about what, and for whom. */
export interface RequestContext extends ModelChoice {
  runner: Runner;
  reader: Reader;
  input: Input;
  repository?: Repository;
  contents: Contents;
  minutes: number;
}

export type TaskContext = RequestContext & JobContext;

interface Task<Result> {
  prompt: string;
  /** The path of the file that matters most. */
  focus?: string;
  /** A `ReplyError` gives the model one chance to repair its reply. */
  read(reply: string): Result;
}

/** Puts one task to a new read-only child, and ends that child. */
export async function runTask<Result>(context: TaskContext, task: Task<Result>): Promise<Result> {
  const { runner, model, effort, reader, input, repository, contents, minutes } = context;
  const deadline = AbortSignal.timeout(Math.ceil(minutes * 60_000));
  const signal = AbortSignal.any([context.signal, deadline]);
  const checkout = await checkoutStateOf(context);
  const child = await runner.start({
    model,
    effort,
    instructions: instructions(reader, checkout),
    repository: repository?.root,
    tools: {
      read_change: readChangeTool(input),
      ...(checkout === "different" && {
        read_reviewed_file: readReviewedFileTool(input, contents),
      }),
    },
  });

  async function ask(prompt: string): Promise<Result> {
    const text = new ReplyText();
    function onEvent(event: ChildEvent): void {
      text.add(event);
      // The text of the other kinds is JSON, and that of a quiz gives the answers away.
      const shown = context.job.kind === "ask" ? text.soFar : "";
      context.update({ text: shown, activity: activityOf(event) });
    }
    const reply = await child.ask(prompt, { signal, onEvent });
    return task.read(text.finish(reply.text));
  }

  try {
    return await ask(`${describeChange(input, task.focus)}\n\n${task.prompt}`).catch(
      (error: unknown) => {
        if (!(error instanceof ReplyError)) throw error;
        return ask(
          `Your reply could not be used: ${error.problem}. Send the corrected JSON alone.`,
        );
      },
    );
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

function activityOf(event: ChildEvent): string | undefined {
  if (event.type === "tool") return `Reading ${event.summary}`;
  if (event.type === "usage") return undefined;
  return event.type === "text" ? "Writing" : "Thinking";
}

async function checkoutStateOf(context: RequestContext): Promise<CheckoutState> {
  const { repository, input, contents } = context;
  if (repository && (await isCheckedOut(repository, input))) return "same";
  if ((await contents.treeOf(input))?.isOwn) return "different";
  return repository ? "unrelated" : "none";
}
