import { UserError } from "@pugi/toolkit/errors";
import { getOrCreate, memoize } from "@pugi/toolkit/maps";
import { withCommas } from "@pugi/toolkit/text/format";
import QuickLRU from "quick-lru";
import { type FileDiff, type FileEntry, MAX_SHOWN_LINES } from "../changes/file.ts";
import { fileFinder } from "../changes/find.ts";
import { foldReason } from "../changes/generated.ts";
import type { ShownThread } from "../findings/finding.ts";
import { cardItems } from "./cards.ts";
import type { GapItem } from "./gaps.ts";
import { bodyItems, isShownSplit, type DocumentItem, type ItemSettings } from "./items.ts";

/** An item by the index of its file and its own index there. */
export interface Position {
  file: number;
  index: number;
}

const UNREAD: Partial<Record<FileEntry["status"], string>> = {
  folder: "Enter reads this folder",
  withheld: "It may hold secrets; Enter shows it",
  incoming: "This is not work that was done here; Enter shows it too",
};
const REVEALED_AT_EACH_END = 10;
/** Items are rebuilt on demand, so walking through a huge diff need not keep them all. */
const MAX_CACHED_FILES = 32;

/** Every file as one scroll of items, of which only those that are asked for are built. */
export class Document {
  files: FileDiff[] = [];
  readonly #isListedToFold: (path: string) => boolean;
  /** A fold holds only for the patch that was folded, or its notice would pass off a later one. */
  readonly #chosenFolds = new Map<string, { isFolded: boolean; fingerprint: string }>();
  readonly #revealedIn = memoize<FileDiff, Set<number>>(() => new Set());
  readonly #items = new QuickLRU<FileDiff, DocumentItem[]>({ maxSize: MAX_CACHED_FILES });
  #settings: ItemSettings = {
    layout: "unified",
    paneWidth: 1,
    theme: "plain",
    ignoresWhiteSpace: false,
    showsResolved: false,
    cardWidth: 1,
  };
  #threads: ShownThread[] = [];
  #threadsByFile = new Map<FileDiff | undefined, ShownThread[]>();

  constructor(isListedToFold: (path: string) => boolean) {
    this.#isListedToFold = isListedToFold;
  }

  /** Returns whether the items are new, so that positions in them no longer hold. */
  update(files: FileDiff[], threads: ShownThread[], settings: ItemSettings): boolean {
    this.files = files;
    if (threads === this.#threads && JSON.stringify(settings) === JSON.stringify(this.#settings)) {
      return false;
    }
    this.#settings = settings;
    this.#threads = threads;
    this.#items.clear();
    this.#threadsByFile = new Map();
    const findFile = fileFinder(files);
    for (const thread of threads) {
      const file = findFile(thread.location.path, thread.anchor.side);
      getOrCreate(this.#threadsByFile, file, () => []).push(thread);
    }
    return true;
  }

  threadsIn(file: FileDiff): ShownThread[] {
    return this.#threadsByFile.get(file) ?? [];
  }

  /** The same array for as long as nothing about the file changes. */
  itemsOf(index: number): DocumentItem[] {
    const file = this.files[index];
    if (!file) return [];
    const known = this.#items.get(file);
    if (known) return known;
    const items: DocumentItem[] = [{ kind: "header" }, ...this.#body(file)];
    this.#items.set(file, items);
    return items;
  }

  itemAt({ file, index }: Position): DocumentItem | undefined {
    return this.itemsOf(file)[index];
  }

  /** The positions after or before one, nearest first. Files that are not wanted are not built. */
  *walk(from: Position, step: 1 | -1, wants?: (file: FileDiff) => boolean): Generator<Position> {
    for (let file = from.file; file >= 0 && file < this.files.length; file += step) {
      const diff = this.files[file];
      if (diff && wants?.(diff) === false) continue;
      const { length } = this.itemsOf(file);
      const edge = step === 1 ? 0 : length - 1;
      let index = file === from.file ? from.index + step : edge;
      for (; index >= 0 && index < length; index += step) yield { file, index };
    }
  }

  isSplit(file: FileDiff): boolean {
    return isShownSplit(file, this.#settings);
  }

  isFolded(file: FileDiff): boolean {
    return this.#whyFolded(file) !== undefined;
  }

  fold(file: FileDiff, isFolded: boolean): void {
    if (isFolded === this.isFolded(file)) return;
    this.#chosenFolds.set(file.path, { isFolded, fingerprint: file.fingerprint });
    this.#items.delete(file);
  }

  /** Shows the ends of a gap, or without one the whole file. */
  async reveal(file: FileDiff, gap?: GapItem): Promise<void> {
    const afterLast = (await file.load()).new.length + 1;
    if (!gap && afterLast - 1 > MAX_SHOWN_LINES) {
      throw new UserError(
        `This file has more than ${withCommas(MAX_SHOWN_LINES)} lines.`,
        "Open a part of it with Enter, or all of it with e.",
      );
    }
    const { start, end = afterLast } = gap ?? { start: 1 };
    const revealed = this.#revealedIn(file);
    for (let number = start; number < end; number++) {
      const isNearStart = number - start < REVEALED_AT_EACH_END && (start > 1 || end === afterLast);
      const isNearEnd = end - number <= REVEALED_AT_EACH_END && end < afterLast;
      if (!gap || isNearStart || isNearEnd) revealed.add(number);
    }
    this.#items.delete(file);
  }

  #body(file: FileDiff): DocumentItem[] {
    const text = UNREAD[file.entry.status];
    if (text !== undefined) {
      const cards = this.threadsIn(file).flatMap((thread) => cardItems(thread, this.#settings));
      return [{ kind: "notice", text }, ...cards];
    }
    const why = this.#whyFolded(file);
    if (why !== undefined) {
      return [{ kind: "notice", text: `${why}; Enter unfolds it, m marks it as reviewed` }];
    }
    return bodyItems(file, this.threadsIn(file), this.#revealedIn(file), this.#settings);
  }

  #whyFolded(file: FileDiff): string | undefined {
    const chosen = this.#chosenFolds.get(file.path);
    if (chosen?.isFolded === false) return undefined;
    if (chosen && chosen.fingerprint === file.fingerprint) return "Folded";
    if (this.threadsIn(file).length > 0 || file.added + file.removed === 0) return undefined;
    return this.#isListedToFold(file.path) ? 'Listed in the "fold" option' : foldReason(file);
  }
}
