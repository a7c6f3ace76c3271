import { type ReadonlySignal, signal } from "@preact/signals";
import { runAndReport } from "./notice.ts";

/** The panes beside the diff wait for its first lines. So does the date, which loads locale data. */
export const hasPainted = signal(false);

/** The second frame starts once the first is drawn. A hidden tab has no frames to wait for. */
export function afterPaint(): Promise<void> {
  if (document.hidden) return Promise.resolve();
  return new Promise((resolve) =>
    requestAnimationFrame(() => requestAnimationFrame(() => resolve())),
  );
}

interface Deferred<Value> {
  /** Empty until the value is there. The first reader starts the work. */
  loaded: ReadonlySignal<Value | undefined>;
  load(): Promise<void>;
}

/** A large part of the page that the first lines of the diff need not wait for. */
export function deferred<Value>(fetchValue: () => Promise<Value>): Deferred<Value> {
  const loaded = signal<Value | undefined>(undefined, {
    watched: () => runAndReport(afterPaint().then(load)),
  });
  let value: Promise<Value> | undefined;
  async function load(): Promise<void> {
    loaded.value = await (value ??= fetchValue());
  }
  return { loaded, load };
}
