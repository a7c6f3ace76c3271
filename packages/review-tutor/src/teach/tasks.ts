// The four things that a model is asked to do.

import { fileNamesOf } from "../change/file-names.ts";
import type { CodeLocation } from "../change/input.ts";
import type { AskedQuestion, Exchange } from "../store/log-state.ts";
import type { Question } from "../store/records.ts";
import { askPrompt, gradePrompt, quizPrompt, tourPrompt } from "./prompts.ts";
import { readGrade, readQuiz, readTour, type Subject } from "./replies.ts";
import { runTask, type TaskContext } from "./run-task.ts";

export function answer(
  context: TaskContext,
  asked: Pick<Exchange, "question" | "place" | "finding">,
  thread: Exchange[],
): Promise<string> {
  return runTask(context, {
    prompt: askPrompt(asked, thread),
    focus: asked.place?.path,
    read: String,
  });
}

export async function planTour(context: TaskContext): Promise<ReturnType<typeof readTour>> {
  const subject = await subjectOf(context);
  return runTask(context, { prompt: tourPrompt(), read: (reply) => readTour(reply, subject) });
}

export async function writeQuiz(
  context: TaskContext,
  place: CodeLocation | undefined,
  earlier: AskedQuestion[],
): Promise<Question[]> {
  const subject = await subjectOf(context);
  const prompt = quizPrompt(place, earlier);
  return runTask(context, {
    prompt,
    focus: place?.path,
    read: (reply) => readQuiz(reply, subject),
  });
}

export function grade(
  context: TaskContext,
  question: AskedQuestion,
  given: string,
): Promise<ReturnType<typeof readGrade>> {
  const prompt = gradePrompt(question, given);
  return runTask(context, { prompt, focus: question.place?.path, read: readGrade });
}

async function subjectOf({ input, contents }: TaskContext): Promise<Subject> {
  return { input, names: fileNamesOf(input.files, await contents.paths(input)) };
}
