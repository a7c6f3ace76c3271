import { memoize } from "@pugi/toolkit/maps";
import { isChanged, type Side } from "../helpers/diff/lines.ts";
import { isFileMode, MODES, SPECIAL_KINDS } from "../helpers/git/modes.ts";
import { isBinaryPatch } from "../helpers/git/patch.ts";
import { type FileEntry, type FileDiff } from "./file.ts";

const KINDS: Record<string, string> = { ...SPECIAL_KINDS, [MODES.executable]: "executable" };

/** Whatever is true of a change that its lines would not tell. A header asks in every frame. */
export const labelsOf = memoize(findLabels);

function findLabels(file: FileDiff): string[] {
  const { entry } = file;
  const labels = [
    statusLabel(entry),
    entry.remark,
    modeLabel(entry),
    ...(entry.encoded?.labels ?? []),
    isBinaryPatch(entry.patch) && "binary",
    lineEndingLabel(file),
  ];
  return labels.filter((label) => typeof label === "string");
}

function statusLabel(entry: FileEntry): string | undefined {
  const labels: Partial<Record<FileEntry["status"], string>> = {
    added: entry.untracked ? "untracked" : "new",
    deleted: "deleted",
    renamed: `renamed from ${entry.oldPath}`,
    unmerged: "merge conflict",
  };
  return labels[entry.status];
}

function modeLabel({ oldMode, newMode }: FileEntry): string | undefined {
  const modes = [...new Set([oldMode, newMode])].filter((mode) => mode !== MODES.absent);
  const [first = "", second] = modes;
  if (second === undefined) {
    return first === MODES.executable && oldMode === newMode ? undefined : KINDS[first];
  }
  if (modes.every(isFileMode)) return `mode ${first} → ${second}`;
  return `${KINDS[first] ?? "file"} → ${KINDS[second] ?? "file"}`;
}

function lineEndingLabel(file: FileDiff): string | undefined {
  if (!file.entry.patch.includes("\r\n")) return undefined;
  const changed = file.lines.filter(isChanged);
  const textsOf = (side: Side): string[] =>
    changed.filter((line) => line[side] && !line.lacksNewline).map((line) => line.text);
  const [old, added] = [new Set(textsOf("old")), textsOf("new")];
  const lost = added.some((text) => old.has(`${text}\r`));
  const gained = added.some((text) => text.endsWith("\r") && old.has(text.slice(0, -1)));
  if (lost && gained) return "line endings changed";
  if (!lost && !gained) return undefined;
  return lost ? "line endings CRLF → LF" : "line endings LF → CRLF";
}
