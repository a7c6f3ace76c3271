import { computed, signal } from "@preact/signals";
import type { HarnessInfo } from "../../teach/harnesses.ts";
import type { Reader, TutorRequest } from "../../teach/requests.ts";
import { call } from "./api.ts";
import { RequestError, runAndReport } from "./notice.ts";
import { inputId, preferences } from "./session.ts";

/** Absent while the server is still looking. */
export const harnesses = signal<HarnessInfo[]>();
export const isLooking = signal(false);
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

/** Says so when questions would go somewhere else than the reader last chose. */
export const substitution = computed(() => {
  if (!picked.value) return undefined;
  const { harness, model } = picked.value;
  const { harness: name = harness.name, models } = preferences.value;
  if (name !== harness.name) {
    const label = harnesses.value?.find((one) => one.name === name)?.label ?? name;
    return `${label}, which you chose last, is not usable now. ${harness.label} answers instead.`;
  }
  const last = models?.[name]?.model ?? model.id;
  if (last === model.id) return undefined;
  return `${last}, which you chose last, is not on offer now. ${model.label} answers instead.`;
});

export const reader = computed((): Reader => {
  const { level = "intermediate", language = "English" } = preferences.value;
  return { level, language };
});

export function findHarnesses(): void {
  isLooking.value = true;
  const looked = call("harnesses", {}).then((found) => (harnesses.value = found));
  runAndReport(looked.finally(() => (isLooking.value = false)));
}

export function tutorRequest(): TutorRequest {
  if (!picked.value) {
    const reason = harnesses.value ? "No harness is usable." : "Still looking for a harness.";
    throw new RequestError("harnesses", reason);
  }
  const { harness, model, effort } = picked.value;
  const choice = { harness: harness.name, model: model.id, effort };
  return { inputId: inputId.value, choice, reader: reader.value };
}
