import { batch, computed, signal } from "@preact/signals";
import type { Input } from "../../change/input.ts";
import type { Preferences } from "../../store/preferences.ts";
import type { Finding } from "../../view/findings.ts";
import type { ViewModel } from "../../view/view-model.ts";
import { addressOf, call, fromAddress, token } from "./api.ts";
import { afterPaint } from "./deferred.ts";
import { notice, report, runAndReport } from "./notice.ts";

const EMPTY_VIEW_MODEL: ViewModel = {
  exchanges: [],
  questions: [],
  notes: [],
  viewed: [],
  failures: {},
  mentionedPaths: [],
};

export const project = signal({ name: "", hasRepository: true });
export const preferences = signal<Preferences>({});
export const input = signal<Input>();
export const viewModel = signal(EMPTY_VIEW_MODEL);
export const findings = signal<Finding[]>([]);
export const lastForgotten = signal<{ inputId: string }>();
/** While a source is being read. */
export const isOpening = signal(false);

/** Empty while there is no input. */
export const inputId = computed(() => input.value?.id ?? "");
export const files = computed(() => input.value?.files ?? []);
export const fileIndexes = computed(() => new Map(files.value.map(({ path }, at) => [path, at])));

export const threads = computed(() => {
  return [...Map.groupBy(viewModel.value.exchanges, ({ threadId }) => threadId).values()];
});

export const findingsByPath = computed(() =>
  Map.groupBy(findings.value, ({ place }) => place?.path),
);

export async function start(): Promise<void> {
  addEventListener("hashchange", () => {
    // The URL of this server can be pasted into a tab that came without its token.
    if ((fromAddress("token") ?? "") === token) runAndReport(followAddress());
    else location.reload();
  });
  if (token === "") return;
  // Another server may have written to the same log, and the gate may have run.
  addEventListener("focus", () => void refreshAll().catch(() => {}));
  await Promise.all([loadProject().catch(report), followAddress().catch(report)]);
}

/** Shows an input once its id is known. Says false if the reader has chosen another meanwhile. */
export async function show(wanted: string | Promise<string>): Promise<boolean> {
  const isShown = await load(wanted);
  if (isShown && fromAddress("input") !== inputId.value) {
    history.pushState(null, "", addressOf(inputId.value));
  }
  return isShown;
}

export function openSource(source: string): Promise<boolean> {
  return show(call("open", { source }));
}

/** Steps off an input that is no more. Its missed questions leave the others too. */
export async function leave(forgotten: string): Promise<void> {
  lastForgotten.value = { inputId: forgotten };
  if (forgotten !== inputId.value) return refreshViewModel();
  await showNothing();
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

async function refreshAll(): Promise<void> {
  const id = inputId.value;
  if (id === "") return;
  // Findings take calls of git, which would compete with drawing the first lines.
  const finding = afterPaint().then(() => call("findings", { inputId: id }));
  const [found] = await Promise.all([finding, refreshViewModel()]);
  if (id === inputId.value) findings.value = found;
}

/** The address can be that of a source which has since been deleted. */
async function followAddress(): Promise<void> {
  await load(fromAddress("input")).catch(async (error: unknown) => {
    await showNothing();
    throw error;
  });
}

async function showNothing(): Promise<void> {
  history.replaceState(null, "", addressOf());
  await load(undefined);
}

let choicesMade = 0;

/** The last choice stands: what an earlier one brings, even an error, is dropped. */
async function load(wanted: string | Promise<string> | undefined): Promise<boolean> {
  const choice = ++choicesMade;
  isOpening.value = true;
  try {
    const id = await wanted;
    const isShown = id === input.value?.id;
    const loaded = id === undefined || isShown ? undefined : await call("input", { inputId: id });
    if (choice !== choicesMade) return false;
    if (!isShown) replaceInput(loaded);
    runAndReport(refreshAll());
    return true;
  } catch (error) {
    if (choice === choicesMade) throw error;
    return false;
  } finally {
    if (choice === choicesMade) isOpening.value = false;
  }
}

function replaceInput(loaded: Input | undefined): void {
  batch(() => {
    input.value = loaded;
    viewModel.value = EMPTY_VIEW_MODEL;
    findings.value = [];
    if (loaded) notice.value = undefined;
  });
}
