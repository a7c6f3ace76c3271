import { printable } from "../text/printable.ts";
import { slice, wrap } from "./row.ts";
import type { Input } from "./screen.ts";
import { palette } from "./style.ts";
import { graphemes, widthOf } from "./width.ts";

const { inverse } = palette("plain");
const CURSOR = /\x1b\[7m[^\x1b]/;
const LINE_BREAK_KEYS = new Set(["alt+enter", "shift+enter", "ctrl+j"]);

/** Editable text with a shell's keys. Enter, Esc and Tab are left to the screen that holds it. */
export class TextField {
  readonly #multiline: boolean;
  #before = "";
  #after = "";

  constructor({ text = "", multiline = false }: { text?: string; multiline?: boolean } = {}) {
    this.#multiline = multiline;
    this.insert(text);
  }

  get text(): string {
    return this.#before + this.#after;
  }

  insert(text: string): void {
    this.#before += this.#multiline ? text : text.replaceAll("\n", " ");
  }

  /** Returns whether the input was meant for the field. */
  handle(input: Input): boolean {
    if (input.type === "wheel" || input.type === "click") return false;
    const text = input.type === "key" && this.#breaksLine(input.key) ? "\n" : input.text;
    if (text !== undefined) {
      this.insert(text);
      return true;
    }
    const key = input.type === "key" ? input.key : "";
    const motion = this.#motion(key);
    const deletion = this.#deletion(key);
    if (motion !== undefined) this.#move(motion);
    if (deletion !== undefined) this.#delete(deletion);
    return motion !== undefined || deletion !== undefined;
  }

  /** The rows around the cursor. A single line scrolls sideways; several lines wrap. */
  render(width: number, maxRows = Infinity): string[] {
    const [next = "\n"] = graphemes(this.#restOfLine());
    const before = printable(this.#before);
    const cursor = inverse(next === "\n" ? " " : printable(next));
    const after = printable(next === "\n" ? this.#after : this.#after.slice(next.length));
    if (!this.#multiline) {
      return [slice(before + cursor + after, Math.max(0, widthOf(before + cursor) - width), width)];
    }
    const rows = (before + cursor + after).split("\n").flatMap((line) => wrap(line, width));
    const start = Math.max(0, rows.findIndex((row) => CURSOR.test(row)) + 1 - maxRows);
    return rows.slice(start, start + maxRows);
  }

  #breaksLine(key: string): boolean {
    return this.#multiline && LINE_BREAK_KEYS.has(key);
  }

  /** How far a key moves the cursor, in UTF-16 units. */
  #motion(key: string): number | undefined {
    switch (key) {
      case "left":
      case "ctrl+b":
        return -(graphemes(this.#before).at(-1)?.length ?? 0);
      case "right":
      case "ctrl+f":
        return graphemes(this.#after)[0]?.length ?? 0;
      case "alt+left":
      case "ctrl+left":
      case "alt+b":
        return -(/(?<!\S)\S+\s*$/.exec(this.#before)?.[0] ?? this.#before).length;
      case "alt+right":
      case "ctrl+right":
      case "alt+f":
        return /^\s*\S*/.exec(this.#after)?.[0].length;
      case "home":
      case "ctrl+a":
        return -this.#startOfLine().length;
      case "end":
      case "ctrl+e":
        return this.#restOfLine().length;
      case "up":
      case "down":
        return this.#multiline ? this.#verticalMotion(key === "up" ? -1 : 1) : undefined;
      default:
        return undefined;
    }
  }

  #deletion(key: string): number | undefined {
    const motions: Record<string, string> = {
      backspace: "left",
      delete: "right",
      "ctrl+w": "alt+left",
      "alt+backspace": "alt+left",
      "alt+d": "alt+right",
      "ctrl+u": "home",
      "ctrl+k": "end",
    };
    return this.#motion(motions[key] ?? "");
  }

  #verticalMotion(step: number): number {
    const lines = this.text.split("\n");
    const index = this.#before.split("\n").length - 1 + step;
    const line = lines[index];
    if (line === undefined) return 0;
    const column = graphemes(this.#startOfLine()).length;
    const head = [...lines.slice(0, index), graphemes(line).slice(0, column).join("")];
    return head.join("\n").length - this.#before.length;
  }

  #move(distance: number): void {
    const { text } = this;
    this.#before = text.slice(0, this.#before.length + distance);
    this.#after = text.slice(this.#before.length);
  }

  #delete(distance: number): void {
    if (distance < 0) this.#before = this.#before.slice(0, distance);
    else this.#after = this.#after.slice(distance);
  }

  #startOfLine(): string {
    return this.#before.slice(this.#before.lastIndexOf("\n") + 1);
  }

  #restOfLine(): string {
    return this.#after.split("\n", 1)[0] ?? "";
  }
}
