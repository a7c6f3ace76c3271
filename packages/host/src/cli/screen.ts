import { mount } from "@pugi/toolkit/terminal/mount";
import type { Frame, Screen } from "@pugi/toolkit/terminal/screen";
import { Terminal } from "./terminal.ts";

const terminal = new Terminal();

/** Gives a screen this process's terminal, and restores it however the screen ends. */
export async function showScreen<Result>(
  open: (frame: Frame<Result>) => Screen,
  cancel: AbortController,
): Promise<Result> {
  const interrupt = (): void => cancel.abort();
  const screen = mount(open, {
    get theme() {
      return terminal.theme;
    },
    signal: cancel.signal,
    interrupt,
    redraw: () => terminal.redraw(),
    suspend: (work) => terminal.suspend(work),
  });
  // A closed terminal ends the input, and with it the process, before its SIGHUP can arrive.
  process.stdin.on("end", interrupt).on("error", interrupt);
  terminal.push(screen);
  try {
    return await screen.closed;
  } finally {
    terminal.remove(screen);
    process.stdin.off("end", interrupt).off("error", interrupt);
  }
}
