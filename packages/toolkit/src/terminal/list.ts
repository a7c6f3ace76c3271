import type { Input } from "./screen.ts";

/** The selected row of a list, and the part of the list that is in view. */
export class ListCursor {
  count: number;
  #index = 0;
  #start = 0;
  #height = 1;

  constructor(count: number) {
    this.count = count;
  }

  get index(): number {
    return Math.max(0, Math.min(this.#index, this.count - 1));
  }

  set index(index: number) {
    this.#index = index;
  }

  /** Returns whether the input was a movement. */
  handle(input: Input): boolean {
    const step = this.#step(input);
    if (step !== undefined) this.index += step;
    return step !== undefined;
  }

  /** The rows to draw, scrolled as little as keeps the selected one in view. */
  window(height: number): { start: number; end: number } {
    this.#height = Math.max(1, height);
    const earliest = Math.max(0, this.index + 1 - this.#height);
    this.#start = Math.max(earliest, Math.min(this.#start, this.index, this.count - this.#height));
    return { start: this.#start, end: Math.min(this.count, this.#start + Math.max(0, height)) };
  }

  #step(input: Input): number | undefined {
    if (input.type !== "key") return input.type === "wheel" ? Math.sign(input.rows) : undefined;
    const steps: [keys: string[], step: number][] = [
      [["up", "k", "ctrl+p"], -1],
      [["down", "j", "ctrl+n"], 1],
      [["pageUp"], -this.#height],
      [["pageDown"], this.#height],
      [["home", "g"], -this.count],
      [["end", "G"], this.count],
    ];
    return steps.find(([keys]) => keys.includes(input.key))?.[1];
  }
}
