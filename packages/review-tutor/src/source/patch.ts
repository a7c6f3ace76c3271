import { messageOf, UserError } from "@pugi/host/errors";
import { parsePatch, type StructuredPatch } from "diff";
import type { ChangedFile } from "../change/input.ts";
import { remarkOn } from "./remark.ts";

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
    throw unreadable(messageOf(cause).slice(0, 200), cause);
  }
  return parsed.filter((file) => file.isGit || file.hunks.length > 0).map(toChangedFile);
}

function toChangedFile(file: StructuredPatch): ChangedFile {
  const { hunks, isBinary, oldMode, newMode } = file;
  if (hunks.some((hunk) => !Number.isSafeInteger(hunk.oldStart + hunk.newStart))) {
    throw unreadable("a line that starts with @@ has no line numbers");
  }
  const [from, to] = namesOf(file);
  const remark = remarkOn({ binary: isBinary, oldMode, newMode });
  if (file.isDelete || to === NO_FILE) return { path: from, status: "deleted", remark, hunks };
  if (file.isCreate || from === NO_FILE) return { path: to, status: "added", remark, hunks };
  if (file.isCopy) return { path: to, status: "added", remark: `Copied from ${from}`, hunks };
  if (file.isRename) return { path: to, oldPath: from, status: "renamed", remark, hunks };
  return { path: to, status: "modified", remark, hunks };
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

function unreadable(reason: string, cause?: unknown): UserError {
  return new UserError(
    `The patch cannot be read (${reason}).`,
    "Check that it was copied whole, or open it as code.",
    { cause },
  );
}
