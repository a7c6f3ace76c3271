import { setTimeout as sleep } from "node:timers/promises";
import type { Pty } from "@pugi/testkit/bench/pty";
import { waitUntil } from "@pugi/testkit/wait";
import xterm from "@xterm/headless";

/** Long enough for a host to finish drawing, so that this is not timed with what follows. */
const SETTLE_MS = 60;

/** The screen of a pseudo-terminal. Hosts redraw single cells, so their bytes hold no whole words. */
export class Display {
  readonly #pty: Pty;
  readonly #terminal = new xterm.Terminal({ cols: 180, rows: 50, allowProposedApi: true });
  #onFrame = (_arrived: number): void => {};

  constructor(pty: Pty) {
    this.#pty = pty;
    pty.onOutput((text) => {
      const arrived = performance.now();
      this.#terminal.write(text, () => this.#onFrame(arrived));
    });
  }

  get text(): string {
    const { active } = this.#terminal.buffer;
    const rows = Array.from({ length: this.#terminal.rows }, (_, row) => {
      return active.getLine(active.baseY + row)?.translateToString(true);
    });
    return rows.join("\n");
  }

  /** Milliseconds from sending the keys until the screen has a match that it did not have before. */
  async time(keys: string, pattern: RegExp): Promise<number> {
    const old = this.matches(pattern);
    let time: number | undefined;
    this.#onFrame = (arrived) => {
      if (this.matches(pattern).some((text) => !old.includes(text))) time ??= arrived - start;
    };
    const start = performance.now();
    this.#pty.write(keys);
    const result = await waitUntil(
      () => time,
      () => `${pattern} on this screen:\n${this.text}`,
    );
    this.#onFrame = () => {};
    return result;
  }

  /** Sends keys that are not timed, and waits until the screen does or does not show something. */
  async send(keys: string, isDone: (screen: string) => boolean): Promise<void> {
    this.#pty.write(keys);
    await waitUntil(
      () => isDone(this.text),
      () => `the effect of ${JSON.stringify(keys)} on this screen:\n${this.text}`,
    );
    await sleep(SETTLE_MS);
  }

  matches(pattern: RegExp): string[] {
    return this.text.match(new RegExp(pattern, "g")) ?? [];
  }
}
