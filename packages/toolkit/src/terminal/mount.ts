import type { Frame, Input, Screen, Size } from "./screen.ts";

/** What a host supplies to draw a screen on. */
export interface Surface extends Omit<Frame<unknown>, "close"> {
  /** Closes the screen and rejects with its reason. */
  signal: AbortSignal;
  /** Called for a Ctrl-C that the screen did not close on. */
  interrupt(): void;
}

/** A screen that never throws, and does nothing once it has closed. */
export interface Mounted<Result> extends Screen {
  closed: Promise<Result>;
}

/** The life of a screen, which is the same in every host. */
export function mount<Result>(
  open: (frame: Frame<Result>) => Screen,
  surface: Surface,
): Mounted<Result> {
  const { signal } = surface;
  let isOpen = true;
  let screen: Screen | undefined;
  let fail: (error: unknown) => void;

  function guarded<Value>(work: () => Value): Value | undefined {
    try {
      return isOpen ? work() : undefined;
    } catch (error) {
      fail(error);
      return undefined;
    }
  }

  const onAbort = (): void => fail(signal.reason);
  const closed = new Promise<Result>((resolve, reject) => {
    fail = (error) => {
      isOpen = false;
      reject(error);
    };
    signal.throwIfAborted();
    signal.addEventListener("abort", onAbort);
    screen = open({
      get theme() {
        return surface.theme;
      },
      redraw: () => guarded(() => surface.redraw()),
      suspend: (work) => surface.suspend(work),
      close(result) {
        isOpen = false;
        resolve(result);
      },
    });
  }).finally(() => signal.removeEventListener("abort", onAbort));

  return {
    closed,
    render: (size: Size) => guarded(() => screen?.render(size)) ?? [],
    handle(input: Input) {
      guarded(() => screen?.handle(input));
      if (isOpen && input.type === "key" && input.key === "ctrl+c") surface.interrupt();
      if (isOpen) surface.redraw();
    },
  };
}
