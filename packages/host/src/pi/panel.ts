import { clip } from "@pugi/toolkit/terminal/row";
import type { Frame, Screen } from "@pugi/toolkit/terminal/screen";
import { palette } from "@pugi/toolkit/terminal/style";
import { printableLine } from "@pugi/toolkit/text/printable";
import { draw } from "./draw.ts";
import type { Progress } from "./host.ts";
import type { Call } from "./session.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const TICK_MS = 100;

/**
 * A running command's progress, in the editor's place. Pi itself shows nothing while a command
 * runs, and Esc does nothing. The panel waits for the first tick, so a quick command shows none,
 * and it steps aside for the command's own screens.
 */
export class ProgressPanel implements Progress {
  readonly #call: Call;
  readonly #title: string;
  readonly #rows = new Map<string, string>();
  readonly #started = Date.now();
  readonly #timer = setInterval(() => this.#tick(), TICK_MS);
  #frame: Frame<void> | undefined;
  #shown: Promise<void> | undefined;

  constructor(call: Call, title: string) {
    this.#call = call;
    this.#title = title;
  }

  readonly update = (line: string, row = ""): void => {
    this.#rows.set(row, printableLine(line));
  };

  async hide(): Promise<void> {
    this.#frame?.close();
    await this.#shown;
  }

  end(): Promise<void> {
    clearInterval(this.#timer);
    return this.hide();
  }

  #tick(): void {
    if (this.#shown) {
      this.#frame?.redraw();
    } else if (this.#call.dialogs === 0 && !this.#call.signal.aborted) {
      this.#shown = draw<void>(this.#call, "editor", (frame) => this.#screen(frame))
        // Cancelling closes the panel with an error, which is the command's to report.
        .catch(() => {})
        .finally(() => (this.#shown = undefined));
    }
  }

  #screen(frame: Frame<void>): Screen {
    this.#frame = frame;
    return {
      render: ({ width, height }) => {
        const { accent, bold, muted } = palette(frame.theme);
        const elapsed = Date.now() - this.#started;
        const spinner = SPINNER.charAt(Math.floor(elapsed / TICK_MS) % SPINNER.length);
        const hint = `${Math.floor(elapsed / 1000)}s · esc to cancel`;
        const heading = `${accent(spinner)} ${bold(this.#title)}  ${muted(hint)}`;
        const rows = [heading, ...[...this.#rows.values()].map((line) => `  ${line}`)];
        return rows.slice(0, height).map((row) => clip(row, width, "…"));
      },
      handle: (input) => {
        if (input.type === "key" && input.key === "escape") this.#call.cancel();
      },
    };
  }
}
