import type { Input } from "@pugi/toolkit/terminal/screen";
import type { BoardAction } from "./board-actions.ts";
import type { FooterField } from "./footer-field.ts";
import { keyOf } from "./page.ts";
import { searchPattern } from "./reader/highlight.ts";
import type { Item } from "./reader/item.ts";
import type { Tabs } from "./tabs.ts";

const ROWS: Record<string, number> = {
  down: 1,
  j: 1,
  up: -1,
  k: -1,
  end: Infinity,
  G: Infinity,
  home: -Infinity,
  g: -Infinity,
};

const PAGES: Record<string, number> = {
  " ": 1,
  pageDown: 1,
  "ctrl+f": 1,
  "ctrl+d": 0.5,
  pageUp: -1,
  "ctrl+b": -1,
  "ctrl+u": -0.5,
};

const TABS: Record<string, number> = { right: 1, l: 1, "shift+tab": -1, left: -1, h: -1 };

/** Moving about the board: rows, pages, sections, tabs, versions and the search. */
export class Navigation {
  pattern: RegExp | undefined;
  readonly #tabs: Tabs;
  readonly #field: FooterField;
  readonly #say: (message: string) => void;

  constructor(tabs: Tabs, field: FooterField, say: (message: string) => void) {
    this.#tabs = tabs;
    this.#field = field;
    this.#say = say;
  }

  /** The keys that need no place in the menu. Returns whether the input was one of them. */
  handle(input: Input): boolean {
    const { reader, panes } = this.#tabs.current;
    const key = keyOf(input) ?? "";
    if (input.type === "wheel") reader.scroll(input.rows);
    else if (ROWS[key]) reader.move(ROWS[key]);
    else if (PAGES[key]) reader.page(PAGES[key]);
    else if (panes.length > 1 && (key === "h" || key === "l")) reader.focus(key === "h" ? 0 : 1);
    else if (TABS[key]) this.#tabs.step(TABS[key]);
    else if (key === "escape" && reader.isSelecting) reader.select(false);
    else if (key === "escape" && this.pattern) this.pattern = undefined;
    else return false;
    return true;
  }

  actions(): BoardAction[] {
    const { pane, current, shown } = this.#tabs;
    const { reader } = current;
    const target = this.pattern ? "match" : "change or comment";
    const toSection = (step: number) => () =>
      reader.jumpToItem((item) => !!item.opensSection, step);
    const toVersion = (step: number) => () => pane?.stepVersion(step);
    const actions: BoardAction[] = [
      { key: "/", hint: "search", label: "Search", run: () => this.#openSearch() },
      {
        key: "n",
        hint: (this.pattern && "next match") ?? (pane?.showsChanges ? "next change" : undefined),
        label: `Next ${target}`,
        run: () => this.#next(1),
      },
      { key: "N", label: `Previous ${target}`, run: () => this.#next(-1) },
      { key: "}", hint: "section", label: "Next section", run: toSection(1) },
      { key: "{", label: "Previous section", run: toSection(-1) },
    ];
    if (shown.length > 1) {
      actions.push({ key: "tab", hint: "view", label: "Next view", run: () => this.#tabs.step(1) });
    }
    if (current.panes.length > 1) {
      const key = reader.column === 0 ? "l" : "h";
      const run = () => reader.focus(1 - reader.column);
      actions.push({ key, hint: "other plan", label: "Other plan", run });
    }
    if (pane?.basis) {
      const hint = pane.showsChanges ? "hide changes" : "show changes";
      const run = () => pane.toggleChanges();
      actions.push({ key: "D", hint, label: "Show or hide the changes", run });
    }
    if (pane?.hasVersions) {
      actions.push(
        { key: "[", hint: "] version", label: "Earlier version", run: toVersion(-1) },
        { key: "]", label: "Later version", run: toVersion(1) },
      );
    }
    return actions;
  }

  #openSearch(): void {
    const before = this.pattern;
    this.#field.open({
      label: "/",
      keys: ["enter search", "esc back"],
      onChange: (query) => (this.pattern = searchPattern(query)),
      onEnter: (query) => {
        this.pattern = searchPattern(query) ?? before;
        if (this.pattern) this.#next(1);
      },
      onLeave: () => (this.pattern = before),
    });
  }

  #next(step: number): void {
    const { reader } = this.#tabs.current;
    if (this.pattern) {
      const { number, total } = reader.jumpToMatch(this.pattern, step);
      this.#say(total > 0 ? `Match ${number} of ${total}` : "Nothing in this view matches.");
    } else if (!reader.jumpToItem(startsChangeOrComment, step)) {
      this.#say("There is no change or comment here.");
    }
  }
}

function startsChangeOrComment(item: Item, previous?: Item): boolean {
  return item.commentId !== undefined || (!!item.change && !previous?.change);
}
