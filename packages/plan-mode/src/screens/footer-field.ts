import type { Input } from "@pugi/toolkit/terminal/screen";
import type { Palette } from "@pugi/toolkit/terminal/style";
import { TextField } from "@pugi/toolkit/terminal/text-field";
import { widthOf } from "@pugi/toolkit/terminal/width";
import { keyOf, keyRows } from "./page.ts";

export interface FieldRequest {
  label: string;
  keys: string[];
  text?: string;
  multiline?: boolean;
  onChange?(text: string): void;
  onEnter(text: string): void;
  /** For Esc, and for a board that closes while the field is open. */
  onLeave?(text: string): void;
}

const MAX_ROWS = 6;

/** A line to type in at the bottom of the board: a comment, a question, a note or a search. */
export class FooterField {
  #open: { request: FieldRequest; field: TextField } | undefined;

  get isOpen(): boolean {
    return this.#open !== undefined;
  }

  open(request: FieldRequest): void {
    this.#open = { request, field: new TextField(request) };
  }

  close(how: "onEnter" | "onLeave"): void {
    const open = this.#open;
    this.#open = undefined;
    open?.request[how]?.(open.field.text.trim());
  }

  handle(input: Input): void {
    const key = keyOf(input);
    if (key === "enter") return this.close("onEnter");
    if (key === "escape" || key === "ctrl+c") return this.close("onLeave");
    const { field, request } = this.#open ?? {};
    if (field?.handle(input)) request?.onChange?.(field.text.trim());
  }

  render(width: number, colors: Palette): string[] {
    if (!this.#open) return [];
    const { request, field } = this.#open;
    const indent = widthOf(request.label);
    const rows = field.render(Math.max(1, width - indent), MAX_ROWS).map((row, index) => {
      return (index === 0 ? colors.bold(request.label) : " ".repeat(indent)) + row;
    });
    return [...rows, ...keyRows(request.keys, width, colors)];
  }
}
