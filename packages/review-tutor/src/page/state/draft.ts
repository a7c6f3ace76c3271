import { effect, type Signal, signal } from "@preact/signals";

const drafts = new Map<string, Signal<string>>();

/** Text that is being typed, which outlives its field and a reload of the tab. */
export function draftOf(key: string): Signal<string> {
  const known = drafts.get(key);
  if (known) return known;
  const draft = signal(sessionStorage.getItem(key) ?? "");
  effect(() => sessionStorage.setItem(key, draft.value));
  drafts.set(key, draft);
  return draft;
}
