import { batch, computed, signal } from "@preact/signals";
import type { Input } from "../../change/input.ts";
import type { Preferences } from "../../store/preferences.ts";
import { addressOf, call, fromAddress, type ReplyOf, token } from "./api.ts";
import { runAndReport, report } from "./errors.ts";

const EMPTY_VIEW_MODEL = {
  exchanges: [],
  questions: [],
  notes: [],
  viewed: [],
  warning: undefined,
};

export const project = signal({ name: "", hasRepository: true });
export const preferences = signal<Preferences>({});
export const input = signal<Input>();
export const viewModel = signal<ReplyOf<"viewModel">>(EMPTY_VIEW_MODEL);
export const lastForgotten = signal<{ inputId: string }>();

/** Empty while there is no input. */
export const inputId = computed(() => input.value?.id ?? "");
export const files = computed(() => input.value?.files ?? []);
export const fileIndexes = computed(() => new Map(files.value.map(({ path }, at) => [path, at])));

export const threads = computed(() => {
  return [...Map.groupBy(viewModel.value.exchanges, ({ threadId }) => threadId).values()];
});

export async function start(): Promise<void> {
  addEventListener("hashchange", () => {
    // The URL of this server can be pasted into a tab that came without its token.
    if ((fromAddress("token") ?? "") === token) runAndReport(load(fromAddress("input")));
    else location.reload();
  });
  if (token === "") return;
  // Another server may have written to the same log.
  addEventListener("focus", () => void refreshViewModel().catch(() => {}));
  await Promise.all([loadProject().catch(report), load(fromAddress("input")).catch(report)]);
}

export async function show(inputId: string): Promise<void> {
  await load(inputId);
  if (inputId === lastWanted && fromAddress("input") !== inputId) {
    history.pushState(null, "", addressOf(inputId));
  }
}

/** Steps off an input that is no more. Its missed questions and its notes leave the others too. */
export async function leave(forgotten: string): Promise<void> {
  lastForgotten.value = { inputId: forgotten };
  if (forgotten !== inputId.value) return refreshViewModel();
  history.replaceState(null, "", addressOf());
  await load(undefined);
}

export async function openSource(source: string): Promise<void> {
  await show(await call("open", { source }));
}

export function prefer(changes: Preferences): void {
  const models = { ...preferences.value.models, ...changes.models };
  preferences.value = { ...preferences.value, ...changes, models };
  runAndReport(call("prefer", changes));
}

let requestsSent = 0;
let newestAnswered = 0;

export async function refreshViewModel(): Promise<void> {
  const id = inputId.value;
  if (id === "") return;
  const request = ++requestsSent;
  const fresh = await call("viewModel", { inputId: id });
  if (request < newestAnswered || id !== inputId.value) return;
  newestAnswered = request;
  viewModel.value = fresh;
}

async function loadProject(): Promise<void> {
  const { preferences: stored, ...about } = await call("project", {});
  project.value = about;
  preferences.value = stored;
}

let lastWanted: string | undefined;

async function load(id: string | undefined): Promise<void> {
  lastWanted = id;
  if (id === input.value?.id) return;
  const loaded = id === undefined ? undefined : await call("input", { inputId: id });
  if (id !== lastWanted) return;
  batch(() => {
    input.value = loaded;
    viewModel.value = EMPTY_VIEW_MODEL;
  });
  runAndReport(refreshViewModel());
}
