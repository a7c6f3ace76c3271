import { decodeInput } from "@pugi/toolkit/terminal/keys";
import { mount } from "@pugi/toolkit/terminal/mount";
import { clip, fit } from "@pugi/toolkit/terminal/row";
import type { Frame, Screen } from "@pugi/toolkit/terminal/screen";
import type { Component, PiTheme, Tui } from "./api.ts";
import type { Call } from "./session.ts";

/** `editor` takes the place of Pi's editor and leaves the chat in view. */
export type Placement = "everything" | "editor";

const FULL_SCREEN = { width: "100%", maxHeight: "100%", anchor: "top-left", margin: 0 };
/** Two rules, Pi's footer and a glimpse of the chat. */
const ROWS_AROUND_EDITOR = 8;

/** Shows a screen in Pi's terminal interface until it closes. */
export async function draw<Result>(
  call: Call,
  placement: Placement,
  open: (frame: Frame<Result>) => Screen,
): Promise<Result> {
  const { ui } = call.session.context;
  let closed: Promise<Result> | undefined;
  let terminal: Tui | undefined;
  await ui.custom(
    (tui, _theme, _keybindings, done) => {
      terminal = tui;
      const screen = mount(open, {
        get theme() {
          return process.env.NO_COLOR ? "plain" : ui.theme.appearance;
        },
        signal: call.signal,
        interrupt: () => call.cancel(),
        redraw: () => tui.requestRender(),
        suspend: (work) => suspend(tui, work),
      });
      closed = screen.closed;
      closed.then(done, done);
      return component(screen, placement, (width) => {
        if (placement === "everything") return cover(screen, width, tui.terminal.rows);
        const rows = framed(screen, width, tui.terminal.rows, ui.theme);
        // Pi ends on a row that is too wide by its own measure, which can differ from ours.
        return rows.map((row) => call.session.modules.tui.truncateToWidth(row, width, ""));
      });
    },
    {
      overlay: placement === "everything",
      overlayOptions: FULL_SCREEN,
      // Pi would let 16 ms pass since the frame that cleared its editor.
      onHandle: () => terminal?.renderNow(),
    },
  );
  if (!closed) throw new Error("Pi opened no screen.");
  return closed;
}

function component(screen: Screen, placement: Placement, render: Component["render"]): Component {
  return {
    render,
    invalidate() {},
    capturesViewportInput: placement === "everything",
    handleInput(raw) {
      for (const input of decodeInput(raw)) screen.handle(input);
    },
    handleMouse({ type, button, x: column, y: row, wheelDelta }) {
      // A press is left to Pi, so that dragging still selects text.
      const isClick = type === "click" && button === "left" && placement === "everything";
      if (wheelDelta) screen.handle({ type: "wheel", rows: wheelDelta });
      else if (isClick) screen.handle({ type: "click", row, column });
      else return undefined;
      return { handled: true };
    },
  };
}

function cover(screen: Screen, width: number, height: number): string[] {
  const rows = screen.render({ width, height });
  return Array.from({ length: height }, (_, index) => fit(rows[index] ?? "", width));
}

function framed(screen: Screen, width: number, height: number, theme: PiTheme): string[] {
  const rule = theme.fg("border", "─".repeat(width));
  const size = { width: Math.max(1, width - 2), height: Math.max(1, height - ROWS_AROUND_EDITOR) };
  return [rule, ...screen.render(size).map((row) => ` ${clip(row, size.width)}`), rule];
}

async function suspend(tui: Tui, work: () => Promise<void>): Promise<void> {
  tui.stop({ preserveScreen: true });
  try {
    await work();
  } finally {
    tui.start();
    tui.requestRender(true);
  }
}
