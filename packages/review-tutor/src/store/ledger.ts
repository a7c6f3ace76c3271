import type { Entry, EntryOf, Question } from "./records.ts";

export interface Exchange extends EntryOf<"asked"> {
  /** Absent while the answer is being written, and after a crash. */
  answer?: EntryOf<"answered">;
}

export interface AskedQuestion extends Question {
  inputId: string;
  attempts: EntryOf<"attempt">[];
}

/** What the entries of a log add up to. */
export class Ledger {
  readonly inputs = new Map<string, EntryOf<"opened">>();
  readonly exchanges = new Map<string, Exchange>();
  /** By input. */
  readonly tours = new Map<string, EntryOf<"tour">>();
  readonly questions = new Map<string, AskedQuestion>();
  readonly notes = new Map<string, EntryOf<"note">>();
  /** By lineage and path. */
  readonly viewed = new Map<string, EntryOf<"viewed">>();
  /** The numbers of the lines that could not be read. They stay in the file. */
  readonly damagedLines: number[] = [];

  lineageOf(inputId: string): string {
    return this.inputs.get(inputId)?.lineage ?? inputId;
  }

  apply(entry: Entry): void {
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
      case "viewed":
        this.viewed.set(`${this.lineageOf(entry.inputId)}\0${entry.path}`, entry);
        break;
    }
  }

  /** A writer that had not seen the current text must not erase it, so that text becomes a copy. */
  #revise(note: EntryOf<"note">): void {
    const current = this.notes.get(note.id);
    const isUnseen = current && current.revision !== note.parent;
    if (isUnseen && !note.text.includes(current.text)) {
      this.notes.set(current.revision, { ...current, id: current.revision });
    }
    this.notes.set(note.id, note);
  }
}
