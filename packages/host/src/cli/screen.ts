import type { Frame, Screen } from "../contract/ui.ts";
import { mount } from "../terminal/mount.ts";
import { Terminal } from "./terminal.ts";

const terminal = new Terminal();

/** Gives a screen this process's terminal, and restores it however the screen ends. */
export async function showScreen<Result>(
  open: (frame: Frame<Result>) => Screen,
  cancel: AbortController,
): Promise<Result> {
  const screen = mount(open, {
    get theme() {
      return terminal.theme;
    },
    signal: cancel.signal,
    interrupt: () => cancel.abort(),
    redraw: () => terminal.redraw(),
    suspend: (work) => terminal.suspend(work),
  });
  terminal.push(screen);
  try {
    return await screen.closed;
  } finally {
    terminal.remove(screen);
  }
}
