export interface Choice<Value> {
  label: string;
  detail?: string;
  value: Value;
}

/** Size in, rows out; input in. A throw closes the screen and rejects `show`. */
export interface Screen {
  /** At most `height` rows of at most `width` cells, styled with SGR codes and nothing else. */
  render(size: Size): string[];
  /** The screen is drawn again after each input. A `ctrl+c` that does not close it cancels the call. */
  handle(input: Input): void;
}

export interface Size {
  width: number;
  height: number;
}

export type Theme = "dark" | "light" | "plain";

export interface Frame<Result> {
  /** Read it at each draw: a terminal tells its background only after the first frame. */
  readonly theme: Theme;
  /** For changes that no input caused. Calls are merged into one draw. */
  redraw(): void;
  close(result: Result): void;
  /** Hands the terminal to another program, such as an editor, and takes it back. */
  suspend(work: () => Promise<void>): Promise<void>;
}

export type Input =
  /**
   * `key` is the character typed (`"j"`, `"G"`, `" "`, `"é"`) or a name: `enter`, `escape`, `tab`,
   * `backspace`, `delete`, `up`, `down`, `left`, `right`, `home`, `end`, `pageUp`, `pageDown`, with
   * any of `ctrl+`, `alt+` and `shift+` before it (`ctrl+d`, `shift+tab`). `text` is set for a
   * typed character.
   */
  | { type: "key"; key: string; text?: string }
  | { type: "paste"; text: string }
  /** Positive is down. */
  | { type: "wheel"; rows: number }
  /** A press of the left button, at a cell counted from 0 at the top left of the screen. */
  | { type: "click"; row: number; column: number };
