import { count } from "@pugi/toolkit/text/format";
import { pathsMentioned } from "../change/file-names.ts";
import type { Input } from "../change/input.ts";
import type { Contents } from "../source/contents.ts";
import type { AskedQuestion, Exchange, LogState } from "../store/log-state.ts";
import type { Project } from "../store/project.ts";
import type { EntryOf } from "../store/records.ts";
import type { CarryOver, Note } from "./carry-over.ts";
import { versionsOf, viewedIn } from "./versions.ts";

/** All that the reader and the tutor have made of one input. */
export interface ViewModel {
  exchanges: Exchange[];
  tour?: EntryOf<"tour">;
  /** The step of the tour that the reader is at, counted from 1. */
  step?: number;
  /** This input's questions, then the missed ones of other inputs. */
  questions: QuizItem[];
  notes: Note[];
  viewed: string[];
  /** Why a tour, quiz or grade was not made, by the id of its job. */
  failures: Record<string, string | undefined>;
  /** The files of the repository that the tutor has named, which may lie outside the change. */
  mentionedPaths: string[];
  /** When the input was read, and the id of a later reading of the same source. */
  readAt?: number;
  newerId?: string;
  warning?: string;
}

export interface QuizItem extends Omit<AskedQuestion, "answer" | "explanation"> {
  /** Withheld until the reader has answered. */
  solution?: Pick<AskedQuestion, "answer" | "explanation">;
  /** The title of the other input that this question is about. */
  from?: string;
  /** The files of that input which the question names. */
  changedPaths?: string[];
}

export interface HistoryItem extends EntryOf<"opened"> {
  answers: number;
  notes: number;
}

interface Readers {
  project: Project;
  contents: Contents;
  carryOver: CarryOver;
}

export async function viewModelOf(inputId: string, readers: Readers): Promise<ViewModel> {
  const { project, contents, carryOver } = readers;
  const [state, input] = await Promise.all([project.log.read(), project.input(inputId)]);
  const exchanges = [...state.exchanges.values()].filter((asked) => asked.inputId === inputId);
  const tour = state.tours.get(inputId);
  const questions = quizOf(state, inputId);
  for (const question of questions.filter(({ from }) => from !== undefined)) {
    const paths = await project.changedPaths(question.inputId);
    question.changedPaths = pathsMentioned(textsIn(question).join("\n"), paths);
  }
  const answers = exchanges.flatMap(({ answer }) => answer?.text ?? []);
  const text = textsIn([answers, tour, questions]).join("\n");
  return {
    exchanges,
    tour,
    step: state.steps.get(inputId)?.number,
    questions,
    notes: await carryOver.notesIn(state, input),
    viewed: viewedIn(state, input),
    failures: Object.fromEntries([...state.failures].map(([id, { error }]) => [id, error])),
    mentionedPaths: text === "" ? [] : pathsMentioned(text, await contents.paths(input)),
    readAt: state.inputs.get(inputId)?.time,
    newerId: newerReadingOf(state, input),
    warning: damageOf(project.log.path, state),
  };
}

/** Newest first. */
export function historyOf(state: LogState): HistoryItem[] {
  const items = new Map<string, HistoryItem>();
  for (const [id, opened] of state.inputs) items.set(id, { ...opened, answers: 0, notes: 0 });
  for (const { inputId, type } of [...state.exchanges.values(), ...state.notes.values()]) {
    const item = items.get(inputId);
    if (item) item[type === "note" ? "notes" : "answers"]++;
  }
  return [...items.values()].sort((one, other) => other.time - one.time);
}

function quizOf(state: LogState, shownId: string): QuizItem[] {
  const all = [...state.questions.values()];
  const own = all.filter(({ inputId }) => inputId === shownId);
  // One that was put right from this input stays, so that the reader sees the verdict.
  const returning = all.filter(({ inputId, attempts }) => {
    const last = attempts.at(-1);
    if (inputId === shownId || !last) return false;
    return last.verdict !== "right" || last.inputId === shownId;
  });
  return [...own, ...returning].map(({ answer, explanation, ...question }) => ({
    ...question,
    ...(question.attempts.length > 0 && { solution: { answer, explanation } }),
    ...(question.inputId !== shownId && { from: state.inputs.get(question.inputId)?.title ?? "" }),
  }));
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value instanceof Object ? Object.values(value).flatMap(textsIn) : [];
}

function newerReadingOf(state: LogState, { id, kind, title }: Input): string | undefined {
  const newest = versionsOf(state, id).find((version) => {
    return version.kind === kind && (kind !== "range" || version.title === title);
  });
  return newest?.inputId === id ? undefined : newest?.inputId;
}

function damageOf(path: string, { damagedLines }: LogState): string | undefined {
  if (damagedLines.length === 0) return undefined;
  const lines = count(damagedLines.length, "damaged line");
  return `Skipped ${lines} of ${path}, starting at line ${damagedLines[0]}. Repair or remove such lines to clear this.`;
}
