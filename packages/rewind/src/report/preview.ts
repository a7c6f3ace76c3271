import { count } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { LIMITS, MEBIBYTE } from "../helpers/snapshot/base/limits.ts";
import { displayPath, type RawPath } from "../helpers/snapshot/base/paths.ts";
import type { KeptPath } from "../restore/plan.ts";
import type { PreviewChange, Preview } from "../restore/preview.ts";

const MAX_KEPT_ROWS = 10;
const MAX_PATH_COLUMN = 48;

export const REASONS: Record<KeptPath["reason"], string> = {
  asked: "kept on request",
  ignored: "ignored",
  large: `untracked and over ${LIMITS.untrackedFileBytes / MEBIBYTE} MiB`,
  budget: `past the ${LIMITS.untrackedTotalBytes / MEBIBYTE} MiB for all untracked files`,
  repository: "a nested repository",
  special: "a socket, pipe or device",
  unreadable: "not readable",
};

const OUTSIDE = { yes: "changed outside a turn", maybe: "changed in or after an unfinished turn" };

export function pathText(path: RawPath): string {
  return printableLine(displayPath(path));
}

/** The columns of a change, with the paths padded alike. */
export function changeColumns(
  changes: PreviewChange[],
): (change: PreviewChange) => Record<"action" | "path" | "size" | "warning", string> {
  const widest = changes.reduce((most, change) => Math.max(most, nameOf(change).length), 0);
  return (change) => ({
    action: change.action,
    path: nameOf(change).padEnd(Math.min(widest, MAX_PATH_COLUMN)),
    size: sizeOf(change),
    warning: change.outsideTurn ? `! ${OUTSIDE[change.outsideTurn]}` : "",
  });
}

export function previewLines({ changes, kept }: Preview): string[] {
  const columns = changeColumns(changes);
  const rows = changes.map((change) => `  ${Object.values(columns(change)).join("  ")}`.trimEnd());
  return [...rows, ...keptLines("Left as they are", kept)];
}

/** Ignored paths come last, as they are the least of a surprise. */
export function keptLines(heading: string, kept: KeptPath[], limit = MAX_KEPT_ROWS): string[] {
  if (kept.length === 0) return [];
  const rows = kept
    .toSorted((one, other) => Number(one.reason === "ignored") - Number(other.reason === "ignored"))
    .slice(0, limit)
    .map(({ path, reason }) => `  ${pathText(path)} (${REASONS[reason]})`);
  const more = kept.length > limit ? [`  and ${count(kept.length - limit, "more", "more")}`] : [];
  return [`${heading}:`, ...rows, ...more];
}

/** What `--format json` gives. */
export function previewData({ changes, kept }: Preview): object {
  return {
    files: changes.map(({ path, action, isFolder, lines, outsideTurn }) => ({
      path: displayPath(path) + (isFolder ? "/" : ""),
      action,
      added: lines?.added ?? null,
      removed: lines?.removed ?? null,
      outsideTurn: outsideTurn ?? "no",
    })),
    kept: keptData(kept),
  };
}

export function keptData(kept: KeptPath[]): object[] {
  return kept.map(({ path, reason }) => ({ path: displayPath(path), reason }));
}

function nameOf({ path, isFolder }: PreviewChange): string {
  return pathText(path) + (isFolder ? "/" : "");
}

function sizeOf({ isFolder, lines, permissions }: PreviewChange): string {
  const content = lines ? `+${lines.added} -${lines.removed}` : "binary";
  const chmod =
    permissions && `mode ${permissions.from.toString(8)} to ${permissions.to.toString(8)}`;
  if (!chmod) return isFolder ? "" : content;
  return lines && lines.added + lines.removed > 0 ? `${content}, ${chmod}` : chmod;
}
