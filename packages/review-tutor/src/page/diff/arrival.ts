import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { target } from "../state/selection.ts";

/** A ref for an element that scrolls into view when it becomes the target. */
export function useArrival<Kind extends Element>(isTarget: boolean): RefObject<Kind | null> {
  const element = useRef<Kind>(null);
  useLayoutEffect(() => {
    const wanted = target.peek();
    if (!isTarget || !wanted || wanted.isReached) return;
    wanted.isReached = true;
    const scroll = (): void => element.current?.scrollIntoView({ block: wanted.block });
    scroll();
    // By the next frame its neighbours have been drawn, at their real heights.
    requestAnimationFrame(scroll);
  });
  return element;
}
