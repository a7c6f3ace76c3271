import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { input, preferences, project } from "./session.ts";

export const TABS = ["Ask", "Tour", "Quiz", "Notes", "History"] as const;
export type Tab = (typeof TABS)[number];
export type Layout = "split" | "unified";

export const isNarrow = matching("(width < 1100px)");
const fitsSplit = matching("(width >= 1700px)");
const prefersDark = matching("(prefers-color-scheme: dark)");

export const tab = signal(TABS.find((name) => name === sessionStorage.getItem("tab")) ?? "Ask");
export const railOpen = signal(true);
export const treeOpen = signal(true);
export const dialog = signal<"source" | "keys">();

export const layout = computed((): Layout => {
  if (isNarrow.value) return "unified";
  return preferences.value.layout ?? (fitsSplit.value ? "split" : "unified");
});

export const theme = computed(
  () => preferences.value.theme ?? (prefersDark.value ? "dark" : "light"),
);

effect(() => sessionStorage.setItem("tab", tab.value));

effect(() => {
  railOpen.value = treeOpen.value = !isNarrow.value;
});

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document.title = [input.value?.title, project.value.name, "Review tutor"]
    .filter(Boolean)
    .join(" · ");
});

export function openTab(name: Tab): void {
  tab.value = name;
  railOpen.value = true;
}

/** Waits for the pending render, which may be what puts the element on the page. */
export function focusSoon(id: string): void {
  queueMicrotask(() => document.getElementById(id)?.focus());
}

function matching(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => (matches.value = media.matches));
  return matches;
}
