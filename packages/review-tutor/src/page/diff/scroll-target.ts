import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { target } from "../state/selection.ts";

/** The time for the target's neighbours to be drawn, and to take their real heights. */
const SETTLING_FRAMES = 12;

/** A ref for an element that scrolls into view when it becomes the target. */
export function useScrollTarget<Kind extends Element>(isTarget: boolean): RefObject<Kind | null> {
  const element = useRef<Kind>(null);
  useLayoutEffect(() => {
    const wanted = target.peek();
    if (!isTarget || !wanted || wanted.isReached) return;
    wanted.isReached = true;
    const settling = new AbortController();
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(type, () => settling.abort(), {
        signal: settling.signal,
        passive: true,
        capture: true,
      });
    }

    const hold = (frames: number): void => {
      if (frames === 0 || settling.signal.aborted) return settling.abort();
      element.current?.scrollIntoView({ block: wanted.block });
      requestAnimationFrame(() => hold(frames - 1));
    };
    hold(SETTLING_FRAMES);
  });
  return element;
}
