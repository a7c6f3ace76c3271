import type { LineRange } from "../helpers/diff/follow.ts";
import type { Planning } from "../planning/planning.ts";
import type { PlanComment } from "../runs/comments.ts";
import type { BoardAction } from "./board-actions.ts";
import type { FooterField } from "./footer-field.ts";
import type { Tabs } from "./tabs.ts";

type Draft = Pick<PlanComment, "id" | "on" | "lines" | "isAnswer" | "text">;

/** A draft is saved as it is typed, but not for each key, since the run's file only grows. */
const SAVE_AFTER_MS = 300;
const KEYS = ["enter or esc done", "^j new line"];

/** Writing, editing and deleting the user's comments on the plan under the cursor. */
export class Commenting {
  /** The comment that is being typed. */
  openId: string | undefined;
  readonly #planning: Planning;
  readonly #tabs: Tabs;
  readonly #field: FooterField;
  readonly #deleted: Draft[] = [];

  constructor(planning: Planning, tabs: Tabs, field: FooterField) {
    this.#planning = planning;
    this.#tabs = tabs;
    this.#field = field;
  }

  actions(): BoardAction[] {
    const { reader } = this.#tabs.current;
    const { comments } = this.#planning.run;
    const draft = comments.find(({ id, reply }) => id === reader.item?.commentId && !reply);
    const actions: BoardAction[] = [];
    if (reader.item && this.#tabs.pane?.plan) {
      const [hint, label] = this.#isOnQuestion
        ? ["answer", "Answer this question"]
        : ["comment", "Comment"];
      const select = () => reader.select(!reader.isSelecting);
      actions.push(
        { key: "c", hint, label, run: () => this.#add() },
        { key: "v", hint: "select", label: "Select lines", run: select },
      );
    }
    if (draft) {
      actions.push(
        { key: "i", hint: "edit", label: "Edit this comment", run: () => this.#edit(draft) },
        { key: "dd", hint: "delete", label: "Delete this comment", run: () => this.#delete(draft) },
      );
    }
    if (this.#deleted.length > 0) {
      actions.push({ key: "u", hint: "undo", label: "Undo deleting", run: () => this.#restore() });
    }
    return actions;
  }

  get #isOnQuestion(): boolean {
    const { selection } = this.#tabs.current.reader;
    const text = selection.filter(({ lines }) => lines);
    return (
      text.length > 0 &&
      text.every((item) => item.section === "Open questions" && !item.opensSection)
    );
  }

  #add(): void {
    const target = this.#target();
    const isAnswer = this.#isOnQuestion || undefined;
    if (target) this.#edit({ ...target, id: crypto.randomUUID(), isAnswer, text: "" });
  }

  #edit({ id, on, lines, isAnswer, text }: Draft): void {
    const { reader } = this.#tabs.current;
    const isUnderCursor = reader.item?.commentId === id;
    let saved = text;
    let typed = text;
    let timer: NodeJS.Timeout | undefined;
    const save = () => {
      clearTimeout(timer);
      timer = undefined;
      if (typed !== saved) this.#planning.comment({ id, on, lines, isAnswer, text: typed });
      saved = typed;
    };
    const finish = () => {
      save();
      this.openId = undefined;
      reader.select(false);
      if (typed !== "") {
        reader.reveal(reader.column, (item) => item.commentId === id, isUnderCursor || !lines);
      }
    };

    // The comment leaves the plan while it is typed, so the cursor goes to its lines.
    if (isUnderCursor && lines) reader.jumpToItem((item) => item.lines !== undefined, -1);
    this.openId = id;
    this.#field.open({
      label: isAnswer ? "Answer: " : `Comment${lines ? "" : " on the whole plan"}: `,
      keys: KEYS,
      text,
      multiline: true,
      onChange(latest) {
        typed = latest;
        timer ??= setTimeout(save, SAVE_AFTER_MS);
      },
      onEnter: finish,
      onLeave: finish,
    });
  }

  #delete({ id, on, lines, isAnswer, text }: Draft): void {
    this.#deleted.push({ id, on, lines, isAnswer, text });
    this.#planning.comment({ id, on, text: "" });
  }

  #restore(): void {
    const draft = this.#deleted.pop();
    if (draft) this.#planning.comment(draft);
  }

  /** The selected lines, lines that were removed, the lines of another comment, or else the whole plan. */
  #target(): Pick<Draft, "on" | "lines"> | undefined {
    const { plan, basis } = this.#tabs.pane ?? {};
    if (!plan) return undefined;
    const { author, version } = plan;
    const { selection, item } = this.#tabs.current.reader;
    const lines = rangeOf(selection.map((each) => each.lines));
    if (lines) return { on: { author, version }, lines };

    // A comment on another author's version would not go to this plan's author.
    const removed = rangeOf(selection.map((each) => each.removedLines));
    if (removed && basis?.author === author) {
      return { on: { author, version: basis.version }, lines: removed };
    }
    const other = this.#planning.run.comments.find(({ id }) => id === item?.commentId);
    return other?.on.author === author ? other : { on: { author, version } };
  }
}

function rangeOf(ranges: (LineRange | undefined)[]): LineRange | undefined {
  const [first, last] = [ranges.find(Boolean), ranges.findLast(Boolean)];
  return first && last && { start: first.start, end: last.end };
}
