import type { Host, Ui } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import type { Choice } from "@pugi/toolkit/terminal/screen";
import { count } from "@pugi/toolkit/text/format";
import type { RawPath } from "../helpers/snapshot/base/paths.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import { previewData, previewLines } from "../report/preview.ts";
import { timeOf, titleOf } from "../report/timeline.ts";
import type { Preview } from "../restore/preview.ts";
import {
  previewRestore,
  restore,
  type RestoreRequest,
  type RestoreResult,
} from "../restore/restore.ts";
import { filesScreen } from "../screens/files.ts";

export interface ConfirmFlags {
  yes?: boolean;
  "keep-outside"?: boolean;
}

const MAX_QUESTION_LINES = 200;
/** The name of a checkpoint is part of a sentence, which should fit on one line. */
const MAX_NAME_LENGTH = 24;

export const COMPARING = "Comparing the files with the checkpoint";
const RESTORING = "Restoring the files";

export const CANCELLED: Outcome = { status: "blocked", text: "The files were left as they are." };

/** Shows a restore, asks, and carries it out. */
export async function confirmAndRestore(
  store: Store,
  request: RestoreRequest,
  host: Host,
  flags: ConfirmFlags = {},
): Promise<Outcome> {
  host.progress(flags.yes ? RESTORING : COMPARING);
  if (flags["keep-outside"]) {
    const narrowed = leaveOut(request, outsidePaths(await previewRestore(store, request)));
    return confirmAndRestore(store, narrowed, host, { yes: flags.yes });
  }
  if (flags.yes) return report(request, await restore(store, request), host);
  return askFirst(store, request, await previewRestore(store, request), host);
}

export async function askFirst(
  store: Store,
  request: RestoreRequest,
  preview: Preview,
  host: Host,
): Promise<Outcome> {
  // With nothing to ask about, this still closes the record of an interrupted restore.
  if (preview.changes.length === 0) {
    return report(request, await restore(store, request, preview), host);
  }
  if (!host.ui) {
    const { text, data } = showPreview(request, preview);
    return { status: "blocked", text: `${text}\nNothing was changed. Add --yes to do this.`, data };
  }
  const declined = await ask(store, request, preview, host.ui);
  if (!declined) return CANCELLED;
  host.progress(RESTORING);
  return report(request, await restore(store, leaveOut(request, declined), preview), host);
}

export function showPreview(request: RestoreRequest, preview: Preview): Outcome & { data: object } {
  const effect =
    preview.changes.length === 0 ? "would change nothing." : `would change ${amount(preview)}:`;
  return {
    status: "ok",
    text: [`Restoring ${nameOf(request)} ${effect}`, ...previewLines(preview)].join("\n"),
    data: { id: request.target.id, restored: false, ...previewData(preview) },
  };
}

/** The paths that the user wants left alone, or `undefined` for all of them. */
async function ask(
  store: Store,
  request: RestoreRequest,
  preview: Preview,
  ui: Ui,
): Promise<RawPath[] | undefined> {
  const outside = outsidePaths(preview);
  const others = preview.changes.length - outside.length;
  const choices: Choice<RawPath[] | "choose" | undefined>[] = [
    { label: `Restore ${amount(preview)}`, value: [] },
  ];
  if (outside.length > 0 && others > 0) {
    const label = `Keep the ${count(outside.length, "file")} marked "!"`;
    choices.push({ label, detail: `and restore the other ${others}`, value: outside });
  }
  if (ui.show) {
    choices.push({ label: "Choose files", detail: "and see their diffs", value: "choose" });
  }
  choices.push({ label: "Leave the files as they are", value: undefined });

  // A screen shows only the top of a long preview, so the user's own changes go there.
  const changes = preview.changes.toSorted(
    (one, other) => Number(!one.outsideTurn) - Number(!other.outsideTurn),
  );
  const lines = previewLines({ ...preview, changes }).slice(0, MAX_QUESTION_LINES);
  const title = [`Restore the files to ${nameOf(request)}?`, ...lines].join("\n");
  const answer = await ui.select(title, choices);
  if (answer !== "choose") return answer;
  const declined = await ui.show?.<RawPath[] | undefined>((frame) =>
    filesScreen(store, preview, frame),
  );
  return declined ?? ask(store, request, preview, ui);
}

function report(
  request: RestoreRequest,
  { preview, undoPoint }: RestoreResult,
  host: Host,
): Outcome {
  const undoCommand = host.agent ? "/rewind-undo" : "`rewind undo`";
  const lines = undoPoint
    ? [
        `Restored ${amount(preview)} to ${nameOf(request)}:`,
        ...previewLines(preview),
        `${undoCommand} takes this back.`,
      ]
    : [`No file had to change to restore ${nameOf(request)}.`, ...previewLines(preview)];
  const data = {
    id: request.target.id,
    restored: true,
    undoId: undoPoint?.id ?? null,
    ...previewData(preview),
  };
  return { status: "ok", text: lines.join("\n"), data };
}

function outsidePaths({ changes }: Preview): RawPath[] {
  return changes.filter(({ outsideTurn }) => outsideTurn).map(({ path }) => path);
}

function leaveOut(request: RestoreRequest, paths: RawPath[]): RestoreRequest {
  const { only, except } = request.selection;
  return { ...request, selection: { only, except: [...except, ...paths] } };
}

function nameOf({ target }: RestoreRequest): string {
  return `${target.id} (${timeOf(target)}, ${titleOf(target, MAX_NAME_LENGTH)})`;
}

function amount({ changes }: Preview): string {
  return count(changes.length, changes.some(({ isFolder }) => isFolder) ? "path" : "file");
}
