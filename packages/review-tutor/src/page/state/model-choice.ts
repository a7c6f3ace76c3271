import { computed, signal } from "@preact/signals";
import type { HarnessChoice, HarnessInfo } from "../../teach/harnesses.ts";
import type { Reader } from "../../teach/prompts.ts";
import type { TutorRequest } from "../../teach/tutor.ts";
import { call } from "./api.ts";
import { runAndReport } from "./errors.ts";
import { inputId, preferences } from "./session.ts";

/** Absent while the server is still looking. */
export const harnesses = signal<HarnessInfo[]>();
export const usable = computed(
  () => harnesses.value?.filter(({ models }) => models.length > 0) ?? [],
);

/** What the reader last chose, as far as it is still on offer. */
export const picked = computed(() => {
  const { harness: name, models } = preferences.value;
  const harness = usable.value.find((offer) => offer.name === name) ?? usable.value[0];
  const last = harness && models?.[harness.name];
  const model = harness?.models.find(({ id }) => id === last?.model) ?? harness?.models[0];
  if (!harness || !model) return undefined;
  const { efforts } = model;
  const effort = efforts.length === 1 ? efforts[0] : efforts.find((one) => one === last?.effort);
  return { harness, model, effort };
});

export const reader = computed((): Reader => {
  const { level = "intermediate", language = "English" } = preferences.value;
  return { level, language };
});

export function findHarnesses(): void {
  runAndReport(call("harnesses", {}).then((found) => (harnesses.value = found)));
}

export function tutorRequest(): TutorRequest {
  if (!picked.value) {
    throw new Error(harnesses.value ? "No harness is usable." : "Still looking for a harness.");
  }
  const { harness, model, effort } = picked.value;
  const choice: HarnessChoice = { harness: harness.name, model: model.id, effort };
  return { inputId: inputId.value, choice, reader: reader.value };
}
