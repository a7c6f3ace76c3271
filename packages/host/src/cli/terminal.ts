import { decodeInput, isUnfinished } from "@pugi/toolkit/terminal/keys";
import { clip } from "@pugi/toolkit/terminal/row";
import type { Input, Screen, Theme } from "@pugi/toolkit/terminal/screen";
import { RESET } from "@pugi/toolkit/terminal/style";
import { ASK_BACKGROUND, themeFromAnswer, themeFromEnvironment } from "./theme.ts";

// The alternate screen, bracketed paste and mouse reports on; the cursor and line wrapping off.
const ENTER = "\x1b[?1049;2004;1000;1006h\x1b[?25;7l";
const LEAVE = "\x1b[?1006;1000;2004;1049l\x1b[?25;7h";
const BEGIN_FRAME = "\x1b[?2026h";
const END_FRAME = "\x1b[?2026l";

const { stdin, stdout } = process;

/** This process's terminal. It draws the screen that was pushed last. */
export class Terminal {
  theme: Theme = themeFromEnvironment(process.env);
  readonly #screens: Screen[] = [];
  #isActive = false;
  #hasAskedTheme = false;
  #drawn: string[] = [];
  #unread = "";
  #pendingDraw: NodeJS.Immediate | undefined;

  push(screen: Screen): void {
    this.#screens.push(screen);
    this.#enter();
    this.#draw();
  }

  remove(screen: Screen): void {
    this.#screens.splice(this.#screens.indexOf(screen), 1);
    if (this.#screens.length === 0) this.#leave();
    else this.redraw();
  }

  redraw(): void {
    this.#pendingDraw ??= setImmediate(() => this.#draw());
  }

  async suspend(work: () => Promise<void>): Promise<void> {
    this.#leave();
    try {
      await work();
    } finally {
      if (this.#screens.length > 0) this.#enter();
      this.redraw();
    }
  }

  #enter(): void {
    if (this.#isActive) return;
    this.#isActive = true;
    this.#drawn = [];
    process.on("exit", this.#leave);
    stdout.on("resize", this.#onResize);
    stdin.setRawMode(true).setEncoding("utf8").on("data", this.#onData).resume();
    stdout.write(ENTER + (this.#hasAskedTheme || this.theme === "plain" ? "" : ASK_BACKGROUND));
    this.#hasAskedTheme = true;
  }

  readonly #leave = (): void => {
    if (!this.#isActive) return;
    this.#isActive = false;
    process.off("exit", this.#leave);
    stdout.off("resize", this.#onResize).write(LEAVE);
    stdin.off("data", this.#onData).setRawMode(false).pause();
  };

  readonly #onResize = (): void => {
    this.#drawn = [];
    this.redraw();
  };

  readonly #onData = (chunk: string): void => {
    this.#unread += chunk;
    if (isUnfinished(this.#unread)) return;
    const raw = this.#unread;
    this.#unread = "";
    this.theme = themeFromAnswer(raw) ?? this.theme;
    for (const input of decodeInput(raw)) this.#handle(input);
    this.redraw();
  };

  #handle(input: Input): void {
    if (input.type === "key" && input.key === "ctrl+z" && process.platform !== "win32") {
      // Raw mode turns off job control. The call returns once the shell continues the job.
      void this.suspend(async () => void process.kill(0, "SIGTSTP"));
    } else {
      this.#screens.at(-1)?.handle(input);
    }
  }

  #draw(): void {
    clearImmediate(this.#pendingDraw);
    this.#pendingDraw = undefined;
    if (!this.#isActive) return;
    // A terminal that was never given a size reports zero.
    const size = { width: stdout.columns || 80, height: stdout.rows || 24 };
    const rows = this.#screens.at(-1)?.render(size) ?? [];
    let changes = "";
    for (let index = 0; index < size.height; index++) {
      const row = rows[index] ?? "";
      if (row === this.#drawn[index]) continue;
      this.#drawn[index] = row;
      changes += `\x1b[${index + 1}H\x1b[K${clip(row, size.width)}${RESET}`;
    }
    if (changes !== "") stdout.write(BEGIN_FRAME + changes + END_FRAME);
  }
}
