import { styleText } from "node:util";

type Style = "bold" | "dim" | "red" | "yellow" | "green" | "cyan" | "magenta";
export type Paint = (style: Style | Style[], text: string) => string;

/** The host says whether there is colour, and its screen need not be this process's output. */
export function painter(color: boolean): Paint {
  return (style, text) => (color ? styleText(style, text, { validateStream: false }) : text);
}
