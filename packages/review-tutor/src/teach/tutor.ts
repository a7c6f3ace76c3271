import { randomUUID } from "node:crypto";
import { explain, UserError } from "@pugi/toolkit/errors";
import type { Options } from "../options.ts";
import type { Events } from "../server/events.ts";
import type { Workspace } from "../source/workspace.ts";
import type { AskedQuestion } from "../store/ledger.ts";
import type { Project } from "../store/project.ts";
import type { NewEntry, Place } from "../store/records.ts";
import { consult, type Sitting } from "./consult.ts";
import type { Choice, Harnesses } from "./harnesses.ts";
import { Jobs } from "./jobs.ts";
import { askPrompt, gradePrompt, quizPrompt, type Reader, tourPrompt } from "./prompts.ts";
import { readGrade, readQuiz, readTour } from "./replies.ts";

export interface Lesson {
  inputId: string;
  choice: Choice;
  reader: Reader;
  place?: Place;
}

export interface Attempt {
  /** The input that the page is showing, which for a returning question is not the question's. */
  inputId: string;
  questionId: string;
  answer: string;
}

interface Parts {
  workspace: Workspace;
  project: Project;
  harnesses: Harnesses;
  events: Events;
  options: Options;
}

/** What the tutor can be asked to do. Each method returns once the work is under way. */
export class Tutor {
  readonly jobs: Jobs;
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.jobs = new Jobs(parts.events, parts.workspace.signal);
  }

  async ask(lesson: Lesson & { question: string; threadId?: string }): Promise<void> {
    const { inputId, question } = lesson;
    const sitting = await this.#sitting(lesson);
    const id = randomUUID();
    const threadId = lesson.threadId ?? id;
    const { exchanges } = await this.#parts.project.log.read();
    const thread = [...exchanges.values()].filter((exchange) => exchange.threadId === threadId);
    const place = thread[0]?.place ?? lesson.place;
    const task = { prompt: askPrompt(question, place, thread), focus: place?.path, read: String };

    this.jobs.refuseIfBusy(id);
    const model = `${sitting.runner.label} · ${sitting.model}`;
    const asked = this.record({ type: "asked", inputId, id, threadId, question, place, model });
    this.jobs.start({ id, inputId, kind: "ask" }, async (progress) => {
      await asked;
      const answer = await consult(sitting, task, progress).then(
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

  async tour(lesson: Lesson): Promise<void> {
    const { inputId } = lesson;
    const sitting = await this.#sitting(lesson);
    const task = { prompt: tourPrompt(), read: (reply: string) => readTour(reply, sitting.input) };
    this.jobs.start({ id: `tour-${inputId}`, inputId, kind: "tour" }, async (progress) => {
      await this.record({ type: "tour", inputId, ...(await consult(sitting, task, progress)) });
    });
  }

  async quiz(lesson: Lesson): Promise<void> {
    const { inputId, place } = lesson;
    const sitting = await this.#sitting(lesson);
    const ledger = await this.#parts.project.log.read();
    const earlier = [...ledger.questions.values()].filter((asked) => asked.inputId === inputId);
    const task = {
      prompt: quizPrompt(place, earlier),
      focus: place?.path,
      read: (reply: string) => readQuiz(reply, sitting.input),
    };
    this.jobs.start({ id: `quiz-${inputId}`, inputId, kind: "quiz" }, async (progress) => {
      const questions = await consult(sitting, task, progress);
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

  async grade({ choice, reader, ...attempt }: Attempt & Omit<Lesson, "place">): Promise<void> {
    const question = await this.#question(attempt);
    const sitting = await this.#sitting({ inputId: question.inputId, choice, reader });
    const prompt = gradePrompt(question, attempt.answer);
    const task = { prompt, focus: question.place?.path, read: readGrade };
    this.jobs.start(
      { id: question.id, inputId: attempt.inputId, kind: "grade" },
      async (progress) => {
        await this.record({
          type: "attempt",
          ...attempt,
          ...(await consult(sitting, task, progress)),
        });
      },
    );
  }

  /** Writes an entry, and has every open page read the log again. */
  async record(entry: NewEntry): Promise<void> {
    const { project, events } = this.#parts;
    await project.log.append(entry);
    events.send({ type: "recorded" });
    const deletesNote = entry.type === "note" && entry.text === "";
    if (deletesNote) await project.log.prune();
    // The entry is safe either way, and the next one tries again.
    else await project.log.pruneIfBloated().catch(() => {});
  }

  async forget(inputId: string): Promise<void> {
    await this.jobs.stopAllOn(inputId);
    await this.#parts.project.forget(inputId);
    this.#parts.events.send({ type: "forgotten", inputId });
  }

  async #question({ questionId }: Attempt): Promise<AskedQuestion> {
    const question = (await this.#parts.project.log.read()).questions.get(questionId);
    if (!question) throw new UserError("There is no such question.", "Reload the page.");
    return question;
  }

  async #sitting({ inputId, choice, reader }: Lesson): Promise<Sitting> {
    const { harnesses, project, workspace, options } = this.#parts;
    return {
      ...(await harnesses.check(choice)),
      reader,
      input: await project.input(inputId),
      repository: workspace.repository,
      minutes: options.answerMinutes,
    };
  }
}
