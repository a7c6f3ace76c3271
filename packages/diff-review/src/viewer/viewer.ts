import { explain } from "@pugi/toolkit/errors";
import { ListCursor } from "@pugi/toolkit/terminal/list";
import type { Frame, Screen, Size } from "@pugi/toolkit/terminal/screen";
import { TextField } from "@pugi/toolkit/terminal/text-field";
import type { FileDiff } from "../changes/file.ts";
import type { Note } from "../comments/note.ts";
import { Document, type Position } from "../document/document.ts";
import type { CodeItem, DocumentItem } from "../document/items.ts";
import { type PaneRow, Viewport } from "../document/viewport.ts";
import type { Side } from "../helpers/diff/lines.ts";
import type { ViewerOptions } from "../options.ts";
import {
  cardWidth,
  type FileFacts,
  type Focus,
  ItemPainter,
  type LineEnds,
} from "../paint/items.ts";
import type { Highlight } from "../paint/syntax.ts";
import { type Styles, stylesFor } from "../paint/theme.ts";
import type { CloseAction } from "../review/finish.ts";
import type { Review } from "../review/review.ts";
import { KeyReader } from "./keymap.ts";

export interface InputLine {
  label: string;
  field: TextField;
  submit(text: string): Promise<void> | void;
}

type Task = () => Promise<void> | void;

/** The state of the screen, which actions change and `drawScreen` draws. */
export class Viewer {
  readonly review: Review;
  readonly frame: Frame<CloseAction>;
  readonly document: Document;
  readonly viewport: Viewport;
  readonly keys = new KeyReader();
  readonly list = new ListCursor(0);
  readonly settings;
  styles: Styles;
  marksWords = false;
  highlight?: Highlight;
  isInList = false;
  /** The side that a comment goes to, where a row has two. */
  side: Side = "new";
  search?: RegExp;
  selectionStart?: Position;
  editor?: { note: Note; field: TextField };
  prompt?: InputLine;
  /** Help or a picker, in place of the whole screen. */
  modal?: Screen;
  message?: { text: string; isError?: boolean };
  /** What `u` takes back, by the id of its note or thread. The latest is last. */
  undoSteps: { id: string; undo: Task }[] = [];
  /** The last key was an Esc that ended something, so one more is taken for the same wish. */
  hasJustEscaped = false;
  readonly drawnEnds = new WeakMap<DocumentItem, LineEnds>();
  lastFrame?: { files: FileDiff[]; rows: PaneRow[] };
  size: Size = { width: 1, height: 1 };

  readonly #tasks: Task[] = [];
  #isWorking = false;
  #pane: Size = { width: 1, height: 1 };
  #painter?: { key: string; painter: ItemPainter };

  constructor(review: Review, frame: Frame<CloseAction>, options: ViewerOptions) {
    this.review = review;
    this.frame = frame;
    this.styles = stylesFor(frame.theme);
    this.settings = {
      layout: options.layout,
      wraps: options.wrap,
      ignoresWhiteSpace: false,
      scrolled: 0,
    };
    this.document = new Document(options.isListedToFold);
    this.viewport = new Viewport(this.document, (position) => this.draw(position));
  }

  get file(): FileDiff | undefined {
    return this.document.files[this.viewport.cursor.file];
  }

  get isSplit(): boolean {
    return this.file !== undefined && this.document.isSplit(this.file);
  }

  get item(): DocumentItem | undefined {
    return this.document.itemAt(this.viewport.cursor);
  }

  /** The items from the start of the selection to the cursor, or the cursor's alone. */
  get selection(): { file: number; from: number; to: number } {
    const { file, index } = this.viewport.cursor;
    const start = this.selectionStart?.file === file ? this.selectionStart.index : index;
    return { file, from: Math.min(start, index), to: Math.max(start, index) };
  }

  /** Runs a task now, or after those that are still at work, so that keys typed ahead keep their order. */
  run(task: Task): void {
    this.#tasks.push(task);
    this.#runTasks();
  }

  say(text: string): void {
    this.message = { text };
  }

  /** Reads one line of text in the status bar. */
  ask(label: string, submit: InputLine["submit"]): void {
    this.prompt = { label, field: new TextField(), submit };
  }

  /** Gives another screen the terminal until it closes. */
  openModal<Result>(
    create: (frame: Frame<Result>) => Screen,
    onClose?: (result: Result) => ReturnType<Task>,
  ): void {
    this.modal = create({
      ...this.frame,
      close: (result) => {
        this.modal = undefined;
        this.run(() => onClose?.(result));
      },
    });
  }

  /** Brings the items and their rows up to date with everything else here. */
  update(pane = this.#pane): void {
    const { commentState } = this.review;
    const { layout, wraps, scrolled, ignoresWhiteSpace } = this.settings;
    const { search, highlight } = this;
    if (this.styles.theme !== this.frame.theme) this.styles = stylesFor(this.frame.theme);
    this.#pane = pane;
    this.viewport.height = pane.height;
    const { styles } = this;

    const isRebuilt = this.document.update(commentState.files, commentState.threads, {
      layout,
      paneWidth: pane.width,
      theme: styles.theme,
      ignoresWhiteSpace,
      showsResolved: commentState.showsResolved,
      cardWidth: cardWidth(pane.width),
      editing: this.editor?.note.id,
    });
    if (isRebuilt) this.selectionStart = undefined;

    const settings = {
      width: pane.width,
      maxRows: Math.max(1, pane.height - 2),
      wraps,
      scrolled,
      marksWords: this.marksWords,
    };
    const key = JSON.stringify([settings, styles.theme, String(search), highlight !== undefined]);
    if (key === this.#painter?.key) return;
    this.#painter = { key, painter: new ItemPainter({ ...settings, styles, search, highlight }) };
  }

  draw(position: Position): string[] {
    const file = this.document.files[position.file];
    const item = this.document.itemAt(position);
    if (!file || !item || !this.#painter) return [];
    const focus = {
      mark: this.#markAt(position),
      side: this.sideOf(item),
      editor: this.editor?.field,
      facts: item.kind === "header" ? this.factsOf(file) : undefined,
    };
    return this.#painter.painter.rows(file, item, focus);
  }

  endsOf(item: CodeItem): LineEnds | undefined {
    return this.#painter?.painter.endsOf(item);
  }

  factsOf(file: FileDiff): FileFacts {
    const { unplanned, progress } = this.review;
    return {
      isUnplanned: unplanned.has(file.path),
      isViewed: progress.isViewed(file),
      viewedHunks: progress.viewedHunks(file).length,
    };
  }

  /** The side that the user chose, unless the row has nothing there. */
  sideOf(item: DocumentItem): Side {
    const wanted = item.kind === "code" && item.isSplit ? this.side : "new";
    if (item.kind !== "code" || item[wanted]) return wanted;
    return wanted === "new" ? "old" : "new";
  }

  #runTasks(): void {
    for (let task; !this.#isWorking && (task = this.#tasks.shift());) {
      this.#isWorking = true;
      const work = this.#attempt(task);
      this.#isWorking = work !== undefined;
      void work?.then(() => {
        this.#isWorking = false;
        this.#runTasks();
        this.frame.redraw();
      });
    }
  }

  #attempt(task: Task): Promise<void> | undefined {
    const report = (error: unknown): void => {
      this.message = { text: explain(error), isError: true };
    };
    try {
      this.update();
      return task()?.catch(report);
    } catch (error) {
      report(error);
      return undefined;
    }
  }

  #markAt({ file, index }: Position): Focus["mark"] {
    const { cursor } = this.viewport;
    if (file !== cursor.file || this.isInList) return undefined;
    if (index === cursor.index) return "cursor";
    const { from, to } = this.selection;
    return from <= index && index <= to ? "selected" : undefined;
  }
}
