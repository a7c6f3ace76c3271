import { signal } from "@preact/signals";
import type { Side } from "../../helpers/diff/lines.ts";
import { scope, select, selection } from "../state/selection.ts";

interface LineReference {
  path: string;
  order: number;
  side?: Side;
}

export const isDragging = signal(false);

/** A drag over the numbers selects lines. So does selecting the code as text. */
export function onPointerDown(event: PointerEvent): void {
  const pressed = event.target as Element;
  const spot = lineAt(pressed);
  if (!spot || event.button !== 0) return;
  const { path, order, side } = spot;
  const current = selection.value;

  if (!pressed.matches(".number")) {
    // The style sheet keeps a text selection inside this column.
    (event.currentTarget as HTMLElement).dataset.selecting = side;
    addEventListener("pointerup", selectText, { once: true });
    return;
  }
  const isOnlyLine =
    scope.value?.lines &&
    current?.path === path &&
    current.anchor === order &&
    current.head === order;
  if (event.shiftKey && current?.path === path) select({ ...current, head: order });
  else select(isOnlyLine ? undefined : { path, side, anchor: order, head: order });

  isDragging.value = true;
  addEventListener("pointerup", () => (isDragging.value = false), { once: true });
}

export function onPointerOver(event: PointerEvent): void {
  const current = selection.value;
  const spot = isDragging.value ? lineAt(event.target as Element) : undefined;
  if (current && spot?.path === current.path) select({ ...current, head: spot.order });
}

function selectText(): void {
  const text = getSelection();
  if (!text || text.isCollapsed) return;
  const [anchor, head] = [text.anchorNode, text.focusNode].map((node) =>
    lineAt(node instanceof Element ? node : node?.parentElement),
  );
  if (anchor && anchor.path === head?.path) {
    select({ path: anchor.path, side: anchor.side, anchor: anchor.order, head: head.order });
  }
}

function lineAt(element: Element | null | undefined): LineReference | undefined {
  const line = element?.closest<HTMLElement>("[data-order]");
  const path = line?.closest<HTMLElement>("[data-path]")?.dataset.path;
  if (!line || path === undefined) return undefined;
  return { path, order: Number(line.dataset.order), side: line.dataset.side as Side | undefined };
}
