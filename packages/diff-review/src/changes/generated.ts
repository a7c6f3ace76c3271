import { isLockFile } from "../helpers/paths/lock-files.ts";
import type { FileDiff } from "./file.ts";

const BUILT_FILE = /\.(?:min\.(?:js|css)|(?:js|css)\.map)$/;
const NOTICE = /@generated\b|\bgenerated\b.*\bdo not edit\b/i;
const NOTICE_LINES = 5;

/** Why a file is not worth reading line by line, if it is not. */
export function foldReason(file: FileDiff): string | undefined {
  if (file.entry.remark !== undefined) return "Not the text of the file";
  if (isLockFile(file.path)) return "Lock file";
  return BUILT_FILE.test(file.path) || declaresGenerated(file) ? "Generated file" : undefined;
}

/** A notice that this very change adds to an existing file must not hide the change. */
function declaresGenerated({ hunks: [first], entry }: FileDiff): boolean {
  if (first?.start.new !== 1) return false;
  return first.lines
    .slice(0, NOTICE_LINES)
    .filter(
      (line) => line.new !== undefined && (line.old !== undefined || entry.status === "added"),
    )
    .some((line) => NOTICE.test(line.text.slice(0, 200)));
}
