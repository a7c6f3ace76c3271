// Notes follow their lines from one version of the work to another.

import { fileAt } from "../change/files.ts";
import type { ChangedFile, CodeLocation, Input } from "../change/input.ts";
import { linesOf } from "../change/lines.ts";
import { followRange, linesWithin } from "../change/location.ts";
import { similarity } from "../helpers/diff/follow.ts";
import { isChanged } from "../helpers/diff/lines.ts";
import type { Contents } from "../source/contents.ts";
import { digestOf } from "../store/digest.ts";
import type { LogState } from "../store/log-state.ts";
import type { Project } from "../store/project.ts";
import type { EntryOf, LogEntry } from "../store/records.ts";
import { type Relation, relationOf, versionsOf, viewedIn } from "./versions.ts";

export type Note = EntryOf<"note">;

/** Where a note stands in another version. `undefined` if it is about other work. */
type Placement = Pick<Note, "place" | "outdated"> | undefined;

/** The share of their changed lines by which two patches of a file are taken for the same work. */
const MIN_SIMILARITY = 0.5;

export class CarryOver {
  readonly #project: Project;
  readonly #contents: Contents;
  /** Inputs never change, and the page asks again after every entry. */
  readonly #placements = new Map<string, Placement>();

  constructor(project: Project, contents: Contents) {
    this.#project = project;
    this.#contents = contents;
  }

  /** An input's own notes, and those on code from the other versions of its work. */
  async notesIn(state: LogState, input: Input): Promise<Note[]> {
    const shown: Note[] = [];
    for (const note of state.notes.values()) {
      const placement = note.inputId === input.id ? {} : await this.#place(state, note, input);
      if (placement) shown.push({ ...note, ...placement });
    }
    return shown;
  }

  /** The entries that keep an input's notes and marks in the versions that outlive it. */
  async handOver(state: LogState, inputId: string, openId?: string): Promise<LogEntry[]> {
    const isOwn = (entry: LogEntry): boolean => entry.inputId === inputId;
    const notes = new Set([...state.notes.values()].filter((note) => isOwn(note) && note.place));
    const marks = new Set([...state.viewed.values()].filter(isOwn));
    const others = versionsOf(state, inputId).filter((version) => !isOwn(version));
    const openFirst = others.sort(
      (a, b) => Number(b.inputId === openId) - Number(a.inputId === openId),
    );

    const entries: LogEntry[] = [];
    for (const version of openFirst) {
      const heir =
        notes.size + marks.size > 0 && (await this.#project.inputIfReadable(version.inputId));
      if (!heir) continue;
      for (const note of notes) {
        const placement = await this.#place(state, note, heir);
        if (!placement) continue;
        entries.push({ ...note, ...placement, inputId: heir.id, parent: note.revision });
        notes.delete(note);
      }
      const viewed = new Set(viewedIn(state, heir));
      const digests = new Set(heir.files.map(digestOf));
      for (const mark of marks) {
        const digest = mark.digest ?? mark.cleared;
        if (digest === undefined || !digests.has(digest)) continue;
        const { type, time, path } = mark;
        const field = viewed.has(path) ? "digest" : "cleared";
        entries.push({ type, time, inputId: heir.id, path, [field]: digest });
        marks.delete(mark);
      }
    }
    return entries;
  }

  async #place(state: LogState, note: Note, input: Input): Promise<Placement> {
    const relation = relationOf(state, note.inputId, input.id);
    if (!relation || !note.place) return undefined;
    const key = JSON.stringify([note.inputId, note.place, note.outdated, input.id, relation]);
    if (!this.#placements.has(key)) {
      this.#placements.set(key, await this.#follow(note, note.place, input, relation));
    }
    return this.#placements.get(key);
  }

  async #follow(
    note: Note,
    place: CodeLocation,
    input: Input,
    relation: Relation,
  ): Promise<Placement> {
    const outdated = { outdated: true };
    const file = fileAt(input, place.path);
    const origin = file && (await this.#project.inputIfReadable(note.inputId));
    const before = origin && fileAt(origin, place.path);
    if (!file || !before) return relation === "same-work" ? outdated : undefined;

    const isSameWork = relation === "same-work" || continues(before, file, relation);
    const moved = { ...place, path: file.path };
    if (note.outdated) return isSameWork ? outdated : undefined;
    if (!place.lines) return isSameWork ? { place: moved } : undefined;

    const { side } = place.lines;
    const [from, to] = await Promise.all([
      this.#contents.linesOfSide(before, side),
      this.#contents.linesOfSide(file, side),
    ]);
    const lines = followRange(place.lines, from, to);
    if (!lines) return isSameWork ? outdated : undefined;
    // Part of a file can be committed. A note on the rest is still on changed lines.
    const isPending = isSameWork || linesWithin(to, lines).some(isChanged);
    return isPending ? { place: { ...moved, lines } } : undefined;
  }
}

/** Whether a file's change is the earlier one, carried on. */
function continues(before: ChangedFile, after: ChangedFile, relation: Relation): boolean {
  const hasSameBase = before.status === after.status && before.oldBlob === after.oldBlob;
  if ((relation === "same-branch" && hasSameBase) || before.patch === after.patch) return true;
  return similarity(changesOf(before), changesOf(after)) > MIN_SIMILARITY;
}

/** Less blank lines and lone brackets, which any two changes share. */
function changesOf(file: ChangedFile): string[] {
  return linesOf(file)
    .filter((line) => isChanged(line) && /\w/.test(line.text))
    .map(({ sign, text }) => sign + text);
}
