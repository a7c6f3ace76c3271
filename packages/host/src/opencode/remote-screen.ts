import type { Frame, Screen, Size, Theme } from "../contract/ui.ts";
import { mount, type Surface } from "../terminal/mount.ts";
import { type Link, nextResponse, type Request, type Response } from "./link.ts";

export type Opener<Result> = (frame: Frame<Result>) => Screen;
export type Cancellation = Pick<Surface, "signal" | "interrupt">;

/** Runs a screen in this thread: its input arrives over the link, and its rows go back. */
export async function showRemotely<Result>(
  link: Link<Request, Response>,
  open: Opener<Result>,
  cancellation: Cancellation,
): Promise<Result> {
  const id = crypto.randomUUID();
  let viewport: { size: Size; theme: Theme } | undefined;
  let pendingDraw: NodeJS.Immediate | undefined;

  function redraw(): void {
    pendingDraw ??= setImmediate(() => {
      pendingDraw = undefined;
      if (!viewport) return;
      link.send({ type: "draw", id, rows: screen.render(viewport.size) });
    });
  }

  async function suspend(work: () => Promise<void>): Promise<void> {
    const suspended = nextResponse(link, "suspended", id);
    link.send({ type: "suspend", id });
    await suspended;
    await work().finally(() => link.send({ type: "resume", id }));
  }

  const done = nextResponse(link, "done", id);
  const stop = link.listen((response) => {
    if (response.type === "input" && response.id === id) screen.handle(response.input);
    if (response.type === "viewport" && response.id === id) {
      viewport = response;
      redraw();
    }
  });
  link.send({ type: "show", id });
  const screen = mount(open, {
    ...cancellation,
    get theme() {
      return viewport?.theme ?? "dark";
    },
    redraw,
    suspend,
  });

  try {
    return await screen.closed;
  } finally {
    stop();
    link.send({ type: "close", id });
    await done;
  }
}
