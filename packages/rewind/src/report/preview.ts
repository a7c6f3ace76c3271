import { withCommas } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { displayPath, type RawPath } from "../helpers/snapshot/base/paths.ts";
import { describeSkip } from "../helpers/snapshot/left-out.ts";
import type { Head, SkipReason } from "../helpers/snapshot/objects/manifest.ts";
import type { Crossing } from "../history/crossings.ts";
import type { Origin } from "../history/origins.ts";
import type { Preview, PreviewChange } from "../restore/preview.ts";
import type { KeptPath } from "../restore/scope.ts";

const MAX_KEPT_ROWS = 20;
/** A longer text is not lined up with the others, so that their warnings fit in 80 columns. */
const MAX_COLUMNS = { path: 30, size: 10 };

const REASONS: Record<Exclude<KeptPath["reason"], SkipReason>, string> = {
  asked: "kept on request",
  options: "rewind's options; name it to restore it",
  gate: "quad-review's records",
  later: "a nested repository made since",
  worktree: "another worktree; name it to restore it",
  occupied: "now a folder with ignored files; name it to restore it",
  unapproved: "changed after the preview",
};

const ORIGINS: Record<Origin, { text: string; outsideTurn: "yes" | "maybe" | "no" }> = {
  outside: { text: "changed outside a turn", outsideTurn: "yes" },
  otherSession: { text: "changed by another session", outsideTurn: "yes" },
  bothSessions: { text: "changed while another session worked", outsideTurn: "maybe" },
  unfinished: { text: "changed in or after an unfinished turn", outsideTurn: "maybe" },
  afterRestore: { text: "changed by a turn after the restore", outsideTurn: "no" },
};

export function pathText(path: RawPath): string {
  return printableLine(displayPath(path));
}

/** The columns of a change, with the paths and the sizes padded alike. */
export function changeColumns(
  changes: PreviewChange[],
): (change: PreviewChange) => Record<"action" | "path" | "size" | "warning", string> {
  const pathWidth = widest(changes.map(nameOf), MAX_COLUMNS.path);
  const sizeWidth = widest(changes.map(sizeOf), MAX_COLUMNS.size);
  return (change) => ({
    action: change.action,
    path: nameOf(change).padEnd(pathWidth),
    size: sizeOf(change).padEnd(sizeWidth),
    warning: change.origin ? `! ${ORIGINS[change.origin].text}` : "",
  });
}

function widest(texts: string[], limit: number): number {
  return texts.reduce((most, { length }) => (length > limit ? most : Math.max(most, length)), 0);
}

export function changeLines(changes: PreviewChange[]): string[] {
  const columns = changeColumns(changes);
  return changes.map((change) => `  ${Object.values(columns(change)).join("  ")}`.trimEnd());
}

/** All that differs from the checkpoint and is not restored. */
export function unrestoredLines({ changes, kept, optional, unchecked }: Preview): string[] {
  const lost = kept.filter(isLost).map((entry) => ({ ...entry, change: undefined }));
  const restorable = new Set(optional.map(({ path }) => path));
  // Only beside "nothing changed" could these mislead, and most projects have one.
  const unsure = changes.length > 0 ? [] : unchecked;
  return [
    ...keptLines("Gone, and not in the checkpoint", lost),
    ...keptLines(
      "Left as they are",
      kept.filter((path) => !isLost(path)),
      { restorable },
    ),
    ...keptLines("Too large to search for changes", unsure),
  ];
}

export function keptLines(
  heading: string,
  kept: KeptPath[],
  { limit = MAX_KEPT_ROWS, restorable = new Set<RawPath>() } = {},
): string[] {
  if (kept.length === 0) return [];
  const rows = kept
    .toSorted((one, other) => routineness(one) - routineness(other))
    .slice(0, limit)
    .map((entry) => {
      const since = entry.change ? `, ${entry.change} since` : "";
      const advice = restorable.has(entry.path) ? "; name it to restore it" : "";
      return `  ${nameOf(entry)} (${reasonText(entry.reason)}${since}${advice})`;
    });
  const more = `  and ${withCommas(kept.length - limit)} more, which --format json lists`;
  return [`${heading}:`, ...rows, ...(kept.length > limit ? [more] : [])];
}

/** Builds make and change ignored paths all day, so these come last, and folders and new ones last of all. */
function routineness({ reason, change, isFolder }: KeptPath): number {
  if (reason !== "ignored") return 0;
  return isFolder || change === "new" ? 2 : 1;
}

function isLost({ change }: KeptPath): boolean {
  return change === "gone";
}

function reasonText(reason: KeptPath["reason"]): string {
  return reason in REASONS
    ? REASONS[reason as keyof typeof REASONS]
    : describeSkip(reason as SkipReason);
}

export function crossingLines(crossings: Crossing[]): string[] {
  return crossings.map((crossing) => printableLine(`! ${crossingText(crossing)}`));
}

function crossingText({ kind, from, to }: Crossing): string {
  if (kind === "session") return `The checkpoint is from another session, ${from}.`;
  const where = from.path === "" ? "" : ` in ${displayPath(from.path)}`;
  return kind === "branch"
    ? `The checkpoint was taken on ${headName(from)}${where}, and you are on ${headName(to)}. Only files change.`
    : `HEAD${where} has moved from ${commitName(from)} to ${commitName(to)} since. Commits are not taken back.`;
}

export function headName(head: Head): string {
  return head.branch === undefined ? `commit ${commitName(head)}` : `branch ${head.branch}`;
}

function commitName({ commit }: Head): string {
  return commit?.slice(0, 7) ?? "no commit";
}

/** What `--format json` gives. */
export function previewData({ changes, kept, unchecked, crossings }: Preview): object {
  return {
    files: changes.map(({ path, action, isFolder, isIgnored, lines, origin }) => ({
      path: displayPath(path) + (isFolder ? "/" : ""),
      action,
      added: lines?.added ?? null,
      removed: lines?.removed ?? null,
      outsideTurn: origin ? ORIGINS[origin].outsideTurn : "no",
      otherSession: origin === "otherSession" || origin === "bothSessions",
      ignored: isIgnored,
    })),
    kept: keptData(kept.filter((path) => !isLost(path))),
    lost: keptData(kept.filter(isLost)),
    unchecked: keptData(unchecked),
    warnings: crossings.map((crossing) => ({
      kind: crossing.kind,
      message: crossingText(crossing),
    })),
  };
}

export function keptData(kept: KeptPath[]): object[] {
  return kept.map(({ path, reason, change }) => ({ path: displayPath(path), reason, change }));
}

function nameOf({ path, isFolder }: { path: RawPath; isFolder?: boolean }): string {
  return pathText(path) + (isFolder ? "/" : "");
}

function sizeOf({ isFolder, isIgnored, lines, becomes, permissions }: PreviewChange): string {
  if (becomes) return becomes === "file" ? "link to file" : "file to link";
  const chmod =
    permissions && `mode ${permissions.from.toString(8)} to ${permissions.to.toString(8)}`;
  if (isFolder) return chmod ?? "";
  if (isIgnored) return "ignored";
  const content = lines ? `+${lines.added} -${lines.removed}` : "binary";
  if (!chmod) return content;
  return lines && lines.added + lines.removed > 0 ? `${content}, ${chmod}` : chmod;
}
