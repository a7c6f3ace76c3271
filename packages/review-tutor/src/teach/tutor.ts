import { randomUUID } from "node:crypto";
import { explain, UserError } from "@pugi/toolkit/errors";
import type { CodeLocation } from "../change/input.ts";
import type { Options } from "../config/options.ts";
import type { SourceContext } from "../source/read.ts";
import type { AskedQuestion } from "../store/log-state.ts";
import type { Project } from "../store/project.ts";
import type { NewEntry } from "../store/records.ts";
import type { HarnessChoice, Harnesses } from "./harnesses.ts";
import { type Broadcast, Jobs } from "./jobs.ts";
import { askPrompt, gradePrompt, quizPrompt, type Reader, tourPrompt } from "./prompts.ts";
import { readGrade, readQuiz, readTour } from "./replies.ts";
import { runTask, type RequestContext } from "./run-task.ts";

export interface TutorRequest {
  inputId: string;
  choice: HarnessChoice;
  reader: Reader;
  place?: CodeLocation;
}

export interface Attempt {
  /** The input that the page is showing, which for a returning question is not the question's. */
  inputId: string;
  questionId: string;
  answer: string;
}

interface Dependencies {
  sources: SourceContext;
  project: Project;
  harnesses: Harnesses;
  send: Broadcast;
  options: Options;
}

/** What the tutor can be asked to do. Each method returns once the work is under way. */
export class Tutor {
  readonly jobs: Jobs;
  readonly #dependencies: Dependencies;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
    this.jobs = new Jobs(dependencies.send, dependencies.sources.signal);
  }

  async ask(request: TutorRequest & { question: string; threadId?: string }): Promise<void> {
    const { inputId, question } = request;
    const context = await this.#context(request);
    const id = randomUUID();
    const threadId = request.threadId ?? id;
    const { exchanges } = await this.#dependencies.project.log.read();
    const thread = [...exchanges.values()].filter((exchange) => exchange.threadId === threadId);
    const place = thread[0]?.place ?? request.place;
    const task = { prompt: askPrompt(question, place, thread), focus: place?.path, read: String };

    this.jobs.refuseIfBusy(id);
    const model = `${context.runner.label} · ${context.model}`;
    const asked = this.record({ type: "asked", inputId, id, threadId, question, place, model });
    this.jobs.start({ id, inputId, kind: "ask" }, async (progress) => {
      await asked;
      const answer = await runTask(context, task, progress).then(
        (text) => ({ outcome: "done" as const, text }),
        (error: unknown) => {
          const { text } = progress.job;
          if (progress.signal.aborted) return { outcome: "stopped" as const, text };
          return { outcome: "failed" as const, text, error: explain(error) };
        },
      );
      await this.record({ type: "answered", inputId, id, ...answer });
    });
    await asked;
  }

  async tour(request: TutorRequest): Promise<void> {
    const { inputId } = request;
    const context = await this.#context(request);
    const task = { prompt: tourPrompt(), read: (reply: string) => readTour(reply, context.input) };
    this.jobs.start({ id: `tour-${inputId}`, inputId, kind: "tour" }, async (progress) => {
      await this.record({ type: "tour", inputId, ...(await runTask(context, task, progress)) });
    });
  }

  async quiz(request: TutorRequest): Promise<void> {
    const { inputId, place } = request;
    const context = await this.#context(request);
    const state = await this.#dependencies.project.log.read();
    const earlier = [...state.questions.values()].filter((asked) => asked.inputId === inputId);
    const task = {
      prompt: quizPrompt(place, earlier),
      focus: place?.path,
      read: (reply: string) => readQuiz(reply, context.input),
    };
    this.jobs.start({ id: `quiz-${inputId}`, inputId, kind: "quiz" }, async (progress) => {
      const questions = await runTask(context, task, progress);
      await this.record({ type: "quiz", inputId, questions });
    });
  }

  /** A choice is right or wrong without a model, so this works with no harness. */
  async choose(attempt: Attempt): Promise<void> {
    const { choices, answer } = await this.#question(attempt);
    if (!choices.includes(attempt.answer)) {
      throw new UserError("That is not one of the choices.", "Pick one of them.");
    }
    const verdict = attempt.answer === answer ? "right" : "wrong";
    await this.record({ type: "attempt", ...attempt, verdict });
  }

  async grade({
    choice,
    reader,
    ...attempt
  }: Attempt & Omit<TutorRequest, "place">): Promise<void> {
    const question = await this.#question(attempt);
    const context = await this.#context({ inputId: question.inputId, choice, reader });
    const prompt = gradePrompt(question, attempt.answer);
    const task = { prompt, focus: question.place?.path, read: readGrade };
    this.jobs.start(
      { id: question.id, inputId: attempt.inputId, kind: "grade" },
      async (progress) => {
        await this.record({
          type: "attempt",
          ...attempt,
          ...(await runTask(context, task, progress)),
        });
      },
    );
  }

  /** Writes an entry, and has every open page read the log again. */
  async record(entry: NewEntry): Promise<void> {
    const { project, send } = this.#dependencies;
    await project.log.append(entry);
    send({ type: "recorded" });
    const deletesNote = entry.type === "note" && entry.text === "";
    if (deletesNote) await project.log.prune();
    // The entry is safe either way, and the next one tries again.
    else await project.log.pruneIfBloated().catch(() => {});
  }

  async forget(inputId: string): Promise<void> {
    await this.jobs.stopAllOn(inputId);
    await this.#dependencies.project.forget(inputId);
    this.#dependencies.send({ type: "forgotten", inputId });
  }

  async #question({ questionId }: Attempt): Promise<AskedQuestion> {
    const question = (await this.#dependencies.project.log.read()).questions.get(questionId);
    if (!question) throw new UserError("There is no such question.", "Reload the page.");
    return question;
  }

  async #context({ inputId, choice, reader }: TutorRequest): Promise<RequestContext> {
    const { harnesses, project, sources, options } = this.#dependencies;
    return {
      ...(await harnesses.check(choice)),
      reader,
      input: await project.input(inputId),
      repository: sources.repository,
      minutes: options.answerMinutes,
    };
  }
}
