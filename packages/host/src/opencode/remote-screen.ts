import { UserError } from "@pugi/toolkit/errors";
import { mount, type Surface } from "@pugi/toolkit/terminal/mount";
import type { Frame, Screen } from "@pugi/toolkit/terminal/screen";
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
  const done = nextResponse(link, "done", id);
  link.send({ type: "show", id });
  const first = await Promise.race([nextResponse(link, "viewport", id), done]);
  if (first.type === "done") {
    throw new UserError("OpenCode did not lend its terminal.", "Run the command in a shell.");
  }
  let viewport = first;
  let pendingDraw: NodeJS.Immediate | undefined;

  function redraw(): void {
    pendingDraw ??= setImmediate(() => {
      pendingDraw = undefined;
      link.send({ type: "draw", id, rows: screen.render(viewport.size) });
    });
  }

  async function suspend(work: () => Promise<void>): Promise<void> {
    link.send({ type: "suspend", id });
    await nextResponse(link, "suspended", id);
    await work().finally(() => link.send({ type: "resume", id }));
  }

  const screen = mount(open, {
    ...cancellation,
    get theme() {
      return viewport.theme;
    },
    redraw,
    suspend,
  });
  const stop = link.listen((response) => {
    if (response.type === "input" && response.id === id) screen.handle(response.input);
    if (response.type === "viewport" && response.id === id) {
      viewport = response;
      redraw();
    }
  });
  redraw();

  try {
    return await screen.closed;
  } finally {
    stop();
    link.send({ type: "close", id });
    await done;
  }
}
