import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Items {
  /** How many items are drawn or dropped together. */
  leaf: number;
  /** The likely height of the items from `start` up to `end`. */
  estimate: (start: number, end: number) => number;
  render: (index: number) => ComponentChildren;
  /** An item to keep drawn, wherever it is. */
  pinned?: number;
}

type Span = Items & { start: number; end: number };

const BRANCHES = 16;
const MARGIN_PX = 500;
/** Browsers cannot scroll much further. Past it, what is not drawn takes less room than it will. */
const MAX_HEIGHT_PX = 6_000_000;

/**
 * A long list, of which only the items near the view of the enclosing `.scroller` are drawn. It is
 * a tree of groups, each an empty box until it comes near, so its cost grows with the logarithm of
 * its length. Items take their natural height; the browser's scroll anchoring absorbs the error.
 */
export function VirtualList({ count, estimate, ...items }: Items & { count: number }): JSX.Element {
  const scale = Math.min(1, MAX_HEIGHT_PX / estimate(0, count));
  return (
    <Branch
      {...items}
      start={0}
      end={count}
      estimate={(start, end) => estimate(start, end) * scale}
    />
  );
}

function Branch({ start, end, ...items }: Span): JSX.Element {
  let step = items.leaf;
  while (step * BRANCHES < end - start) step *= BRANCHES;
  const isLeaf = end - start <= items.leaf;
  const children: ComponentChildren[] = [];
  for (let first = start; first < end; first += isLeaf ? 1 : step) {
    const group = { start: first, end: Math.min(first + step, end) };
    children.push(isLeaf ? items.render(first) : <Group key={first} {...items} {...group} />);
  }
  return <>{children}</>;
}

function Group(props: Span): JSX.Element {
  const { start, end, estimate, pinned = -1 } = props;
  const box = useRef<HTMLDivElement>(null);
  const [isNear, setNear] = useState(false);
  const last = useRef({ estimate: 0, height: 0 });
  const isDrawn = isNear || (pinned >= start && pinned < end);

  // The height it really had is best, unless its content has changed since.
  const likely = estimate(start, end);
  if (isDrawn) last.current.estimate = likely;
  else if (box.current?.hasChildNodes()) last.current.height = box.current.offsetHeight;
  const height = (last.current.estimate === likely && last.current.height) || likely;

  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return undefined;
    // An observer reports only after a paint, which would be a blank one.
    const { top, bottom } = element.getBoundingClientRect();
    setNear(bottom >= 0 && top <= innerHeight);
    const observer = new IntersectionObserver(
      (entries) =>
        setNear(entries.at(-1)?.isIntersecting === true || element.matches(":focus-within")),
      { root: element.closest(".scroller"), rootMargin: `${MARGIN_PX}px 0px` },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  return (
    <div
      ref={box}
      class={isDrawn ? undefined : "undrawn"}
      style={{ height: isDrawn ? "" : `${height}px` }}
    >
      {isDrawn && <Branch {...props} />}
    </div>
  );
}
