import { batch, computed, signal } from "@preact/signals";
import type { Input } from "../../change/input.ts";
import type { Exchange } from "../../store/ledger.ts";
import type { Preferences } from "../../store/preferences.ts";
import { addressOf, call, fromAddress, type ReplyOf } from "./api.ts";
import { attempt, report } from "./problem.ts";

const EMPTY_STUDY = { exchanges: [], questions: [], notes: [], viewed: [], warning: undefined };

export const project = signal({ name: "", hasRepository: true });
export const preferences = signal<Preferences>({});
export const input = signal<Input>();
export const study = signal<ReplyOf<"study">>(EMPTY_STUDY);

/** In the order of the tree: folders first. */
export const files = computed(() => {
  const keyed = (input.value?.files ?? []).map((file) => {
    return { file, key: file.path.replace(/([^/]*)\//g, "\0$1\0").toLowerCase() };
  });
  return keyed.sort((one, other) => (one.key < other.key ? -1 : 1)).map(({ file }) => file);
});

export const fileIndexes = computed(() => new Map(files.value.map(({ path }, at) => [path, at])));

export const threads = computed(() => {
  const byId = new Map<string, Exchange[]>();
  for (const exchange of study.value.exchanges) {
    byId.set(exchange.threadId, [...(byId.get(exchange.threadId) ?? []), exchange]);
  }
  return [...byId.values()];
});

export async function start(): Promise<void> {
  addEventListener("hashchange", () => attempt(load(fromAddress("input"))));
  // Another server may have written to the same log.
  addEventListener("focus", () => void refreshStudy().catch(() => {}));
  await Promise.all([loadProject().catch(report), load(fromAddress("input")).catch(report)]);
}

export async function show(inputId: string): Promise<void> {
  await load(inputId);
  if (fromAddress("input") !== inputId) history.pushState(null, "", addressOf(inputId));
}

export async function openSource(source: string): Promise<void> {
  await show(await call("open", { source }));
}

export function prefer(changes: Preferences): void {
  const models = { ...preferences.value.models, ...changes.models };
  preferences.value = { ...preferences.value, ...changes, models };
  attempt(call("prefer", changes));
}

export function inputId(): string {
  return input.value?.id ?? "";
}

let requestsSent = 0;
let newestAnswered = 0;

export async function refreshStudy(): Promise<void> {
  const id = inputId();
  if (id === "") return;
  const request = ++requestsSent;
  const fresh = await call("study", { inputId: id });
  if (request < newestAnswered || id !== inputId()) return;
  newestAnswered = request;
  study.value = fresh;
}

async function loadProject(): Promise<void> {
  const { preferences: stored, ...about } = await call("project", {});
  project.value = about;
  preferences.value = stored;
}

async function load(id: string | undefined): Promise<void> {
  if (id === input.value?.id) return;
  const loaded = id === undefined ? undefined : await call("input", { inputId: id });
  batch(() => {
    input.value = loaded;
    study.value = EMPTY_STUDY;
  });
  attempt(refreshStudy());
}
