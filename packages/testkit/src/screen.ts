import type { Ui } from "@pugi/host/contract/host";
import { mount } from "@pugi/toolkit/terminal/mount";
import { pickerScreen } from "@pugi/toolkit/terminal/picker";
import { stripStyles } from "@pugi/toolkit/terminal/row";
import type { Choice, Frame, Input, Screen, Size, Theme } from "@pugi/toolkit/terminal/screen";
import { graphemes, widthOf } from "@pugi/toolkit/terminal/width";
import { contains, waitUntil } from "./wait.ts";

/** A terminal in this process. It draws after each input, and throws on a row that breaks the rules. */
export class TestUi implements Ui {
  readonly #screens: Screen[] = [];
  readonly #theme: Theme;
  #size: Size;

  constructor({ width = 100, height = 30, theme = "dark" }: Partial<Size & { theme: Theme }> = {}) {
    this.#size = { width, height };
    this.#theme = theme;
  }

  get isOpen(): boolean {
    return this.#screens.length > 0;
  }

  readonly show = async <Result>(open: (frame: Frame<Result>) => Screen): Promise<Result> => {
    const cancel = new AbortController();
    const screen = mount(open, {
      theme: this.#theme,
      signal: cancel.signal,
      interrupt: () => cancel.abort(),
      redraw() {},
      suspend: (work) => work(),
    });
    this.#screens.push(screen);
    try {
      screen.render(this.#size);
      return await screen.closed;
    } finally {
      this.#screens.splice(this.#screens.indexOf(screen), 1);
    }
  };

  readonly select = <Value>(
    title: string,
    choices: Choice<Value>[],
  ): Promise<Value | undefined> => {
    return this.show((frame) => pickerScreen(title, choices, frame));
  };

  /** Keys by their names in the contract: `j`, `ctrl+d`, `enter`. */
  press(...keys: string[]): void {
    for (const key of keys) {
      this.#send(
        graphemes(key).length === 1 ? { type: "key", key, text: key } : { type: "key", key },
      );
    }
  }

  type(text: string): void {
    this.press(...graphemes(text));
  }

  paste(text: string): void {
    this.#send({ type: "paste", text });
  }

  wheel(rows: number): void {
    this.#send({ type: "wheel", rows });
  }

  click(row: number, column: number): void {
    this.#send({ type: "click", row, column });
  }

  resize(width: number, height: number): void {
    this.#size = { width, height };
    this.rows();
  }

  /** Waits for a picker that offers this label, and takes it. */
  async choose(label: string): Promise<void> {
    await this.waitFor(label);
    for (let moves = 0; !this.text().includes(`› ${label}`); moves++) {
      if (moves > this.#size.height) throw new Error(`No choice begins with "${label}".`);
      this.press("down");
    }
    this.press("enter");
  }

  rows(): string[] {
    const { width, height } = this.#size;
    const rows = this.#screens.at(-1)?.render(this.#size) ?? [];
    if (rows.length > height) throw new Error(`${rows.length} rows do not fit in ${height}.`);
    const wrong = rows.find((row) => widthOf(row) > width || /\p{Cc}/u.test(stripStyles(row)));
    if (wrong === undefined) return rows;
    throw new Error(`This row holds a control or exceeds ${width} cells: ${JSON.stringify(wrong)}`);
  }

  text(): string {
    return this.rows()
      .map((row) => stripStyles(row).trimEnd())
      .join("\n");
  }

  waitFor(wanted: string | RegExp): Promise<string> {
    return waitUntil(
      () => contains(this.text(), wanted) && this.text(),
      () => `${wanted} on this screen:\n${this.text()}`,
    );
  }

  #send(input: Input): void {
    const screen = this.#screens.at(-1);
    if (!screen) throw new Error("No screen is open.");
    screen.handle(input);
    this.rows();
  }
}
