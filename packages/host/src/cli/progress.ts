import { printable, printableLine } from "@pugi/toolkit/text/printable";

export interface Progress {
  update: (line: string, row?: string) => void;
  note: (text: string) => void;
  clear: () => void;
  /** Writes nothing while a screen has the terminal, and catches up afterwards. */
  holdDuring: <Result>(work: () => Promise<Result>) => Promise<Result>;
}

const WRAP_OFF = "\x1b[?7l";
const WRAP_ON = "\x1b[?7h";

/** Live rows at the bottom of a terminal. A log gets the notes alone. */
export function createProgress(stream: NodeJS.WriteStream): Progress {
  const rows = new Map<string, string>();
  let drawn = 0;
  let holds = 0;
  let notes = "";

  function draw(): void {
    if (holds > 0) return;
    const erase = drawn > 0 ? `\x1b[${drawn}F\x1b[J` : "";
    const live = [...rows.values()].map((line) => `${WRAP_OFF}${line}${WRAP_ON}\n`);
    stream.write(erase + notes + live.join(""));
    notes = "";
    drawn = rows.size;
  }

  return {
    update(line, row = "") {
      if (!stream.isTTY) return;
      rows.set(row, printableLine(line));
      draw();
    },
    note(text) {
      notes += `${printable(text)}\n`;
      draw();
    },
    clear() {
      rows.clear();
      if (drawn > 0) draw();
    },
    async holdDuring(work) {
      holds++;
      try {
        return await work();
      } finally {
        holds--;
        draw();
      }
    },
  };
}
