import type { LogEntry, EntryOf, Question } from "./records.ts";

export interface Exchange extends EntryOf<"asked"> {
  /** Absent while the answer is being written, and after a crash. */
  answer?: EntryOf<"answered">;
}

export interface AskedQuestion extends Question {
  inputId: string;
  attempts: EntryOf<"attempt">[];
}

const REPLACEABLE = new Set<LogEntry["type"]>([
  "opened",
  "tour",
  "step",
  "failure",
  "note",
  "viewed",
]);

/** What the entries of a log add up to. */
export class LogState {
  readonly inputs = new Map<string, EntryOf<"opened">>();
  readonly exchanges = new Map<string, Exchange>();
  /** By input. */
  readonly tours = new Map<string, EntryOf<"tour">>();
  readonly steps = new Map<string, EntryOf<"step">>();
  /** By job. */
  readonly failures = new Map<string, EntryOf<"failure">>();
  readonly questions = new Map<string, AskedQuestion>();
  readonly notes = new Map<string, EntryOf<"note">>();
  /** By input and path, the newest last. */
  readonly viewed = new Map<string, EntryOf<"viewed">>();
  /** The numbers of the lines that could not be read. They stay in the file. */
  readonly damagedLines: number[] = [];
  entries = 0;
  #replaceable = 0;

  /** Whether a later entry can take this one's place. */
  static isReplaceable({ type }: LogEntry): boolean {
    return REPLACEABLE.has(type);
  }

  /** The number of entries that no longer count. */
  get obsolete(): number {
    return this.#tables().reduce((rest, table) => rest - table.size, this.#replaceable);
  }

  /** The replaceable entries that still count, in an order in which they add up to the same. */
  latest(): LogEntry[] {
    return this.#tables().flatMap((table) => [...table.values()]);
  }

  /** The input that an entry is about. A question can be tried from any other. */
  subjectOf(entry: LogEntry): string {
    const question = entry.type === "attempt" ? this.questions.get(entry.questionId) : undefined;
    return (question ?? entry).inputId;
  }

  apply(entry: LogEntry): void {
    this.entries++;
    if (LogState.isReplaceable(entry)) this.#replaceable++;
    switch (entry.type) {
      case "opened":
        this.inputs.set(entry.inputId, entry);
        break;
      case "asked":
        this.exchanges.set(entry.id, entry);
        break;
      case "answered": {
        const exchange = this.exchanges.get(entry.id);
        if (exchange) exchange.answer = entry;
        break;
      }
      case "tour":
        this.tours.set(entry.inputId, entry);
        this.steps.delete(entry.inputId);
        break;
      case "step":
        this.steps.set(entry.inputId, entry);
        break;
      case "failure":
        if (entry.error === undefined) this.failures.delete(entry.jobId);
        else this.failures.set(entry.jobId, entry);
        break;
      case "quiz":
        for (const question of entry.questions) {
          this.questions.set(question.id, { ...question, inputId: entry.inputId, attempts: [] });
        }
        break;
      case "attempt":
        this.questions.get(entry.questionId)?.attempts.push(entry);
        break;
      case "note":
        this.#revise(entry);
        break;
      case "viewed": {
        const key = `${entry.inputId}\0${entry.path}`;
        this.viewed.delete(key);
        this.viewed.set(key, entry);
        break;
      }
    }
  }

  #tables(): Map<string, LogEntry>[] {
    return [this.inputs, this.tours, this.steps, this.failures, this.notes, this.viewed];
  }

  /** A writer that had not seen the current text must not erase it, so that text becomes a copy. */
  #revise(note: EntryOf<"note">): void {
    const current = this.notes.get(note.id);
    const isUnseen = current && current.revision !== note.parent;
    // The writer's own last text became a copy in the same way, and this save replaces it.
    if (isUnseen && note.parent && this.notes.get(note.parent)?.revision === note.parent) {
      this.notes.delete(note.parent);
    }
    if (isUnseen && !note.text.includes(current.text)) {
      this.notes.set(current.revision, { ...current, id: current.revision });
    }
    if (note.text === "") this.notes.delete(note.id);
    else this.notes.set(note.id, note);
  }
}
