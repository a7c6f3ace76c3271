import type { Host, Ui } from "../contract/host.ts";
import { createProgress, type Progress } from "./progress.ts";

const INTERRUPTED = 130;

/** This process as a host. `close` removes the progress rows; signals still cancel after it. */
export function cliHost(): { host: Host; close: () => void } {
  const cancel = new AbortController();
  // The listeners have to stay: execa ends the process on a signal that has no other listener.
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.on(signal, () => (cancel.signal.aborted ? process.exit(INTERRUPTED) : cancel.abort()));
  }
  // A closing terminal hangs up twice by itself, so that is no demand to leave at once.
  process.on("SIGHUP", () => cancel.abort());

  const progress = createProgress(process.stderr);
  const host: Host = {
    cwd: process.cwd(),
    signal: cancel.signal,
    color: process.stdout.isTTY === true && !process.env.NO_COLOR,
    columns: process.stdout.columns || Number(process.env.COLUMNS) || undefined,
    progress: progress.update,
    note: progress.note,
    ui: process.stdout.isTTY && process.stdin.isTTY ? terminalUi(cancel, progress) : undefined,
  };
  return { host, close: progress.clear };
}

function terminalUi(cancel: AbortController, progress: Progress): Ui {
  const show: Required<Ui>["show"] = async (open) => {
    const { showScreen } = await import("./screen.ts");
    return progress.holdDuring(() => showScreen(open, cancel));
  };
  return {
    show,
    async select(title, choices) {
      const { pickerScreen } = await import("@pugi/toolkit/terminal/picker");
      return show((frame) => pickerScreen(title, choices, frame));
    },
  };
}
