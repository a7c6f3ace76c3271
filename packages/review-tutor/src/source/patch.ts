import { messageOf, UserError } from "@pugi/toolkit/errors";
import { truncate } from "@pugi/toolkit/text/format";
import { formatPatch, parsePatch, type StructuredPatch, type StructuredPatchHunk } from "diff";
import type { ChangedFile } from "../change/input.ts";
import { measure } from "../helpers/diff/size.ts";
import { isModeChange, MODES, SPECIAL_KINDS } from "../helpers/git/modes.ts";
import { parseHunks } from "../helpers/git/patch.ts";

const NO_FILE = "/dev/null";
const UNNAMED = "pasted";

/** `a/` and `b/`, or the letters of `diff.mnemonicPrefix`. */
const PREFIX = /^[abciow12]\//;

/** The files of a unified diff that did not come from our own git call. */
export function parseFiles(patch: string): ChangedFile[] {
  let parsed: StructuredPatch[];
  try {
    parsed = parsePatch(patch);
  } catch (cause) {
    throw unreadable(messageOf(cause), cause);
  }
  const files = parsed.filter((file) => file.isGit || file.oldFileName || file.hunks.length > 0);
  return joinTypeChanges(files.map(toChangedFile));
}

/** A file that became a link, or the reverse, is listed as deleted and then as added. */
export function joinTypeChanges(files: ChangedFile[]): ChangedFile[] {
  const joined: ChangedFile[] = [];
  for (const file of files) {
    const last = joined.at(-1);
    const halves = last?.path === file.path ? [last, file] : [];
    const deleted = halves.find(({ status }) => status === "deleted");
    const added = halves.find(({ status }) => status === "added");
    if (deleted && added) joined.splice(-1, 1, typeChange(deleted, added));
    else joined.push(file);
  }
  return joined;
}

function typeChange(deleted: ChangedFile, added: ChangedFile): ChangedFile {
  const lines = [deleted, added].flatMap(({ patch }) => parseHunks(patch)[0]?.lines ?? []);
  const span = {
    oldStart: 1,
    newStart: 1,
    oldLines: deleted.size.removed,
    newLines: added.size.added,
  };
  const kindOf = ({ remark = "File" }: ChangedFile): string => remark.toLowerCase();
  const remark = `Its type changed: ${kindOf(deleted)} to ${kindOf(added)}`;
  const hunks = lines.length > 0 ? [{ ...span, lines }] : [];
  return { path: added.path, status: "modified", remark, ...contentOf(hunks) };
}

/** Hunks in the form in which a file keeps them. */
export function contentOf(hunks: StructuredPatchHunk[]): Pick<ChangedFile, "patch" | "size"> {
  // An editor may have trimmed the space that marks an unchanged blank line.
  const marked = hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.map((line) => line || " ") }));
  const names = { oldFileName: "old", newFileName: "new", oldHeader: "", newHeader: "" };
  const patch = formatPatch({ ...names, hunks: marked });
  return { patch, size: measure(patch) };
}

function toChangedFile(file: StructuredPatch): ChangedFile {
  const { hunks, isBinary, oldMode, newMode } = file;
  if (hunks.some((hunk) => !Number.isSafeInteger(hunk.oldStart + hunk.newStart))) {
    throw unreadable("a line that starts with @@ has no line numbers");
  }
  const [from, to] = namesOf(file);
  if (file.oldHeader !== undefined && hunks.length === 0) throw unreadable(`${to} has no @@ line`);
  const rest = { remark: remarkOn({ binary: isBinary, oldMode, newMode }), ...contentOf(hunks) };
  if (file.isDelete || to === NO_FILE) return { path: from, status: "deleted", ...rest };
  if (file.isCreate || from === NO_FILE) return { path: to, status: "added", ...rest };
  if (file.isCopy) return { path: to, status: "added", ...rest, remark: `Copied from ${from}` };
  if (file.isRename) return { path: to, oldPath: from, status: "renamed", ...rest };
  return { path: to, status: "modified", ...rest };
}

function namesOf({
  oldFileName = UNNAMED,
  newFileName = UNNAMED,
}: StructuredPatch): [string, string] {
  const names: [string, string] = [oldFileName, newFileName];
  const hasPrefixes =
    oldFileName[0] !== newFileName[0] &&
    names.every((name) => name === NO_FILE || PREFIX.test(name));
  return hasPrefixes ? [oldFileName.replace(PREFIX, ""), newFileName.replace(PREFIX, "")] : names;
}

export function unreadable(reason: string, cause?: unknown): UserError {
  return new UserError(
    `The patch cannot be read (${truncate(reason, 200)}).`,
    "Check that it was copied whole, or open it as code.",
    { cause },
  );
}

interface FileFacts {
  binary?: boolean;
  oldMode?: string;
  newMode?: string;
}

/** What a reader should know about a file that its lines do not tell. */
export function remarkOn({
  binary,
  oldMode = MODES.absent,
  newMode = MODES.absent,
}: FileFacts): string | undefined {
  const kind = SPECIAL_KINDS[newMode === MODES.absent ? oldMode : newMode];
  const remarks = [
    binary && "Binary file",
    kind?.replace(/^./, (first) => first.toUpperCase()),
    isModeChange(oldMode, newMode) && `Mode changed from ${oldMode} to ${newMode}`,
  ];
  return remarks.filter(Boolean).join(". ") || undefined;
}
