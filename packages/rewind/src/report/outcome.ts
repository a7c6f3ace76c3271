import type { Host } from "@pugi/host/contract/host";
import type { Outcome } from "@pugi/host/contract/plugin";
import { count } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { displayPath } from "../helpers/snapshot/base/paths.ts";
import type { Preview, PreviewChange } from "../restore/preview.ts";
import type { RestoreResult } from "../restore/restore.ts";
import type { RestoreRequest } from "../restore/scope.ts";
import { changeLines, crossingLines, pathText, previewData, unrestoredLines } from "./preview.ts";
import { timeOf, titleOf } from "./timeline.ts";

const MAX_QUESTION_CHANGES = 200;
/** So many changes still leave room on a small screen for what cannot be restored. */
const FEW_CHANGES = 6;
/** The name of a checkpoint is part of a sentence, which should fit on one line. */
const MAX_NAME_LENGTH = 24;

export function previewOutcome(
  request: RestoreRequest,
  preview: Preview,
): Outcome & { data: object } {
  const { changes, crossings } = preview;
  const effect =
    changes.length === 0 ? "would change nothing." : `would change ${amount(changes)}:`;
  const lines = [
    `Restoring ${nameOf(request)} ${effect}`,
    ...changeLines(changes),
    ...unrestoredLines(preview),
    ...crossingLines(crossings),
  ];
  const data = { id: request.target.id, restored: false, ...previewData(preview) };
  return { status: "ok", text: lines.join("\n"), data };
}

/** A screen shows only the top of a long preview, so warnings and the user's own changes go there. */
export function question(request: RestoreRequest, preview: Preview): string {
  const changes = preview.changes.toSorted(
    (one, other) => Number(!one.origin) - Number(!other.origin),
  );
  const rows = changeLines(changes.slice(0, MAX_QUESTION_CHANGES));
  const unrestored = unrestoredLines(preview);
  const summary = `! ${count(preview.kept.length, "path")} will not be restored. \`rewind show ${request.target.id}\` lists all.`;
  return [
    `Restore the files to ${nameOf(request)}?`,
    ...crossingLines(preview.crossings),
    ...(rows.length > FEW_CHANGES && unrestored.length > 0 ? [summary] : []),
    ...rows,
    ...unrestored,
  ].join("\n");
}

export function resultOutcome(request: RestoreRequest, result: RestoreResult, host: Host): Outcome {
  const { undoPoint, failures } = result;
  const failed = new Set(failures.map(({ path }) => path));
  const changes = result.preview.changes.filter(({ path }) => !failed.has(path));
  const preview = { ...result.preview, changes };

  const lines = [
    headline(request, result, changes),
    ...changeLines(changes),
    ...unrestoredLines(preview),
  ];
  if (failures.length > 0) {
    const rows = failures.map(
      ({ path, reason }) => `  ${pathText(path)} (${printableLine(reason)})`,
    );
    lines.push(
      "Could not be restored:",
      ...rows,
      "Once those can be written, run the same restore again.",
    );
  }
  lines.push(...crossingLines(preview.crossings));
  if (undoPoint) lines.push(`${host.agent ? "/rewind-undo" : "`rewind undo`"} takes this back.`);

  const data = {
    id: request.target.id,
    restored: true,
    undoId: undoPoint?.id ?? null,
    ...previewData(preview),
    failed: failures.map(({ path, reason }) => ({ path: displayPath(path), reason })),
  };
  return { status: failures.length > 0 ? "incomplete" : "ok", text: lines.join("\n"), data };
}

function headline(
  request: RestoreRequest,
  { preview, failures }: RestoreResult,
  restored: PreviewChange[],
): string {
  if (restored.length > 0) return `Restored ${amount(restored)} to ${nameOf(request)}:`;
  if (preview.kept.length + failures.length > 0) {
    return `No file was restored to ${nameOf(request)}, though some differ.`;
  }
  return `No file had to change to restore ${nameOf(request)}.`;
}

function nameOf({ target }: RestoreRequest): string {
  return `${target.id} (${timeOf(target)}, ${titleOf(target, MAX_NAME_LENGTH)})`;
}

export function amount(changes: PreviewChange[]): string {
  return count(changes.length, changes.some(({ isFolder }) => isFolder) ? "path" : "file");
}
