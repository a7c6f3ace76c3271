import type { Frame, Screen } from "@pugi/toolkit/terminal/screen";
import { showScreen } from "../cli/screen.ts";
import type { Link, Request, Response } from "./link.ts";

/** Draws the rows of a screen that runs in the server half, until that closes it. */
export async function proxyScreen(link: Link<Response, Request>, id: string): Promise<void> {
  let rows: string[] = [];
  let toldViewport = "";
  let resume = (): void => {};
  let stop = (): void => {};

  function open(frame: Frame<void>): Screen {
    stop = link.listen((request) => {
      if (!("id" in request) || request.id !== id) return;
      if (request.type === "draw") {
        rows = request.rows;
        frame.redraw();
      } else if (request.type === "suspend") {
        void frame.suspend(() => {
          link.send({ type: "suspended", id });
          return new Promise((resolve) => (resume = resolve));
        });
      } else if (request.type === "resume") {
        resume();
      } else if (request.type === "close") {
        frame.close();
      }
    });
    return {
      handle: (input) => link.send({ type: "input", id, input }),
      render(size) {
        const viewport = `${size.width}x${size.height} ${frame.theme}`;
        if (viewport !== toldViewport) {
          link.send({ type: "viewport", id, size, theme: frame.theme });
        }
        toldViewport = viewport;
        return rows;
      },
    };
  }

  await showScreen(open, new AbortController()).finally(() => stop());
}
