import { printable, printableLine } from "../text/printable.ts";

export interface Progress {
  update: (line: string, row?: string) => void;
  note: (text: string) => void;
  clear: () => void;
}

const WRAP_OFF = "\x1b[?7l";
const WRAP_ON = "\x1b[?7h";

/** Live rows at the bottom of a terminal. A log gets the notes alone. */
export function createProgress(stream: NodeJS.WriteStream): Progress {
  const rows = new Map<string, string>();
  let drawn = 0;

  function draw(above = ""): void {
    const erase = drawn > 0 ? `\x1b[${drawn}F\x1b[J` : "";
    const live = [...rows.values()].map((line) => `${WRAP_OFF}${line}${WRAP_ON}\n`);
    stream.write(erase + above + live.join(""));
    drawn = rows.size;
  }

  return {
    update(line, row = "") {
      if (!stream.isTTY) return;
      rows.set(row, printableLine(line));
      draw();
    },
    note(text) {
      draw(`${printable(text)}\n`);
    },
    clear() {
      rows.clear();
      if (drawn > 0) draw();
    },
  };
}
