import { randomUUID } from "node:crypto";
import { explain, UserError } from "@pugi/toolkit/errors";
import type { Options } from "../config/options.ts";
import type { Contents } from "../source/contents.ts";
import type { SourceContext } from "../source/read.ts";
import type { AskedQuestion } from "../store/log-state.ts";
import type { Forgotten } from "../store/log.ts";
import type { Project } from "../store/project.ts";
import type { NewEntry } from "../store/records.ts";
import type { Harnesses } from "./harnesses.ts";
import { type Broadcast, type Job, type JobContext, Jobs } from "./jobs.ts";
import type { Attempt, QuestionRequest, TutorRequest } from "./requests.ts";
import type { RequestContext } from "./run-task.ts";

export interface Dependencies {
  sources: SourceContext;
  project: Project;
  contents: Contents;
  harnesses: Harnesses;
  send: Broadcast;
  options: Options;
}

/** Prompts and the reading of replies bring several libraries, which a launch need not wait for. */
const loadTasks = () => import("./tasks.ts");
type Tasks = Awaited<ReturnType<typeof loadTasks>>;

const SERVER_STOPPED = "The tutor was stopped before the model had finished. Try again.";

/** What the tutor can be asked to do. Each method returns once the work is under way. */
export class Tutor {
  readonly jobs: Jobs;
  readonly #dependencies: Dependencies;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
    this.jobs = new Jobs(dependencies.send, dependencies.sources.signal);
  }

  async ask(request: QuestionRequest): Promise<void> {
    const { inputId, question } = request;
    const context = await this.#context(request);
    const id = randomUUID();
    const threadId = request.threadId ?? id;
    const { exchanges } = await this.#dependencies.project.log.read();
    const thread = [...exchanges.values()].filter((exchange) => exchange.threadId === threadId);
    const { place, finding } = thread[0] ?? request;
    const subject = { question, place, finding };

    this.jobs.refuseIfBusy(id);
    const model = `${context.runner.label} · ${context.model}`;
    const asked = this.record({ type: "asked", inputId, id, threadId, ...subject, model });
    this.jobs.start({ id, inputId, kind: "ask" }, async (running) => {
      await asked;
      const tasks = await loadTasks();
      const answer = await tasks.answer({ ...context, ...running }, subject, thread).then(
        (text) => ({ outcome: "done" as const, text }),
        (error: unknown) => {
          const { text } = running.job;
          if (running.signal.aborted) return { outcome: "stopped" as const, text };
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
    this.#start({ id: `tour-${inputId}`, inputId, kind: "tour" }, async (tasks, running) => {
      return { type: "tour", inputId, ...(await tasks.planTour({ ...context, ...running })) };
    });
  }

  async quiz(request: TutorRequest): Promise<void> {
    const { inputId, place } = request;
    const context = await this.#context(request);
    const state = await this.#dependencies.project.log.read();
    const earlier = [...state.questions.values()].filter((asked) => asked.inputId === inputId);
    this.#start({ id: `quiz-${inputId}`, inputId, kind: "quiz" }, async (tasks, running) => {
      const questions = await tasks.writeQuiz({ ...context, ...running }, place, earlier);
      return { type: "quiz", inputId, questions };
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

  async grade({ choice, reader, ...attempt }: Attempt & TutorRequest): Promise<void> {
    const question = await this.#question(attempt);
    const context = await this.#context({ inputId: question.inputId, choice, reader });
    const job = { id: question.id, inputId: attempt.inputId, kind: "grade" } as const;
    this.#start(job, async (tasks, running) => {
      const grade = await tasks.grade({ ...context, ...running }, question, attempt.answer);
      return { type: "attempt", ...attempt, ...grade };
    });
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

  async forget(forgotten: Forgotten): Promise<void> {
    const { inputId } = forgotten;
    await this.jobs.stopAll(inputId);
    await this.#dependencies.project.forget(forgotten);
    this.#dependencies.send({ type: "forgotten", inputId });
  }

  /** Records the result or else the failure, so that a page that was closed meanwhile can say so. */
  #start(
    job: Pick<Job, "id" | "inputId" | "kind">,
    work: (tasks: Tasks, running: JobContext) => Promise<NewEntry>,
  ): void {
    const { project, sources } = this.#dependencies;
    const failure = { type: "failure", inputId: job.inputId, jobId: job.id } as const;
    this.jobs.start(job, async (running) => {
      if ((await project.log.read()).failures.has(job.id)) await this.record(failure);
      const entry = await work(await loadTasks(), running).catch((error: unknown) => {
        if (sources.signal.aborted) return { ...failure, error: SERVER_STOPPED };
        return running.signal.aborted ? undefined : { ...failure, error: explain(error) };
      });
      if (entry) await this.record(entry);
    });
  }

  async #question({ questionId }: Attempt): Promise<AskedQuestion> {
    const question = (await this.#dependencies.project.log.read()).questions.get(questionId);
    if (!question) throw new UserError("There is no such question.", "Reload the page.");
    return question;
  }

  async #context({ inputId, choice, reader }: TutorRequest): Promise<RequestContext> {
    const { harnesses, project, contents, sources, options } = this.#dependencies;
    return {
      ...(await harnesses.check(choice)),
      reader,
      input: await project.input(inputId),
      repository: sources.repository,
      contents,
      minutes: options.answerMinutes,
    };
  }
}
