import type { ChangedFile, Input } from "../change/input.ts";
import { followLocation } from "../change/location.ts";
import { digestOf } from "./digest.ts";
import type { AskedQuestion, Exchange, LogState } from "./log-state.ts";
import type { EntryOf } from "./records.ts";

/** All that the reader and the tutor have made of one input. */
export interface ViewModel {
  exchanges: Exchange[];
  tour?: EntryOf<"tour">;
  /** This input's questions, then the missed ones of other inputs. */
  questions: QuizItem[];
  notes: Note[];
  viewed: string[];
}

export interface Note extends EntryOf<"note"> {
  /** It was written on another version, and its lines are not in this one. */
  outdated?: boolean;
}

export interface QuizItem extends Omit<AskedQuestion, "answer" | "explanation"> {
  /** Withheld until the reader has answered. */
  solution?: Pick<AskedQuestion, "answer" | "explanation">;
  /** The title of the other input that this question is about. */
  from?: string;
}

export interface HistoryItem extends EntryOf<"opened"> {
  answers: number;
  notes: number;
}

export function viewModelOf(state: LogState, input: Input): ViewModel {
  const files = new Map(input.files.map((file) => [file.path, file]));
  const lineage = state.lineageOf(input.id);
  const renamed = input.files.flatMap((file) =>
    file.oldPath ? [[file.oldPath, file] as const] : [],
  );
  const filesByAnyName = new Map([...renamed, ...files]);
  const isSameWork = ({ inputId }: { inputId: string }) => state.lineageOf(inputId) === lineage;

  const notes = [...state.notes.values()]
    .filter(isSameWork)
    .flatMap((note) => (note.inputId === input.id ? note : carryOver(note, filesByAnyName)));
  const viewed = [...state.viewed.values()].filter((mark) => {
    const file = files.get(mark.path);
    if (!file || !isSameWork(mark) || digestOf(file) !== mark.digest) return false;
    return mark.inputId === input.id || isFullyShown(input, file);
  });
  return {
    exchanges: [...state.exchanges.values()].filter(({ inputId }) => inputId === input.id),
    tour: state.tours.get(input.id),
    questions: quizOf(state, input),
    notes,
    viewed: viewed.map((mark) => mark.path),
  };
}

/** Newest first. */
export function historyOf(state: LogState): HistoryItem[] {
  const items = new Map<string, HistoryItem>();
  for (const [id, opened] of state.inputs) items.set(id, { ...opened, answers: 0, notes: 0 });
  for (const { inputId } of state.exchanges.values()) {
    const item = items.get(inputId);
    if (item) item.answers++;
  }
  for (const { inputId } of state.notes.values()) {
    const item = items.get(inputId);
    if (item) item.notes++;
  }
  return [...items.values()].sort((one, other) => other.time - one.time);
}

/** A pull request's patches hold lines alone, so a binary file could change and look the same. */
function isFullyShown({ kind }: Input, { remark }: ChangedFile): boolean {
  return kind !== "pull-request" || remark === undefined;
}

/** A note on an answer stays with that answer. One on code follows its lines. */
function carryOver(note: Note, files: Map<string, ChangedFile>): Note[] {
  if (!note.place) return [];
  const file = files.get(note.place.path);
  const place = file && followLocation({ ...note.place, path: file.path }, file);
  return [place ? { ...note, place } : { ...note, outdated: true }];
}

function quizOf(state: LogState, input: Input): QuizItem[] {
  const all = [...state.questions.values()];
  const own = all.filter(({ inputId }) => inputId === input.id);
  // One that was put right from this input stays, so that the reader sees the verdict.
  const returning = all.filter(({ inputId, attempts }) => {
    const last = attempts.at(-1);
    if (inputId === input.id || !last) return false;
    return last.verdict !== "right" || last.inputId === input.id;
  });
  return [...own, ...returning].map(({ answer, explanation, ...question }) => ({
    ...question,
    ...(question.attempts.length > 0 && { solution: { answer, explanation } }),
    ...(question.inputId !== input.id && {
      from: state.inputs.get(question.inputId)?.title ?? "",
    }),
  }));
}
