import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { prefer, preferences } from "../state/session.ts";

const WIDTH = { least: 340, usual: 400, most: 900 };
const KEY_STEPS: Record<string, number> = { ArrowLeft: 20, ArrowRight: -20 };

const dragged = signal<number>();

export const railWidth = computed(() => {
  const wanted = dragged.value ?? preferences.value.railWidth ?? WIDTH.usual;
  return Math.min(Math.max(wanted, WIDTH.least), WIDTH.most);
});

export function Resizer(): JSX.Element {
  return (
    <div
      class="resizer"
      role="separator"
      tabIndex={0}
      aria-label="Width of the tutor"
      aria-orientation="vertical"
      aria-valuemin={WIDTH.least}
      aria-valuemax={WIDTH.most}
      aria-valuenow={railWidth.value}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (currentTarget.hasPointerCapture(pointerId)) dragged.value = innerWidth - clientX;
      }}
      onLostPointerCapture={() => {
        prefer({ railWidth: railWidth.value });
        dragged.value = undefined;
      }}
      onKeyDown={({ key }) => {
        const step = KEY_STEPS[key];
        if (step !== undefined) prefer({ railWidth: railWidth.value + step });
      }}
    />
  );
}
