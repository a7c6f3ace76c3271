import { stripVTControlCharacters } from "node:util";
import { UserError } from "@pugi/toolkit/errors";
import type { Change, ChangedFile } from "../change/input.ts";
import { linesOf } from "../change/lines.ts";
import { isChanged, splitLines } from "../helpers/diff/lines.ts";
import { contentOf, parseFiles, unreadable } from "./patch.ts";

export interface Paste {
  as: "patch" | "code";
  text: string;
  /** The file name, which picks the syntax colours. */
  name?: string;
}

const FIRST_HEADER = /^([ \t>]*)(?:diff --git |--- .*\n\1\+\+\+ |@@ -\d)/m;
/** A selection often begins after the first line's indent, so the margin is taken from this line. */
const HUNK_HEADER = /^([ \t>]*)@@ -\d/m;
/** Added and removed lines, less headers and the bullets of prose; or a header with another margin. */
const OF_A_CHANGE = /^(\+(?!\+\+ )|-(?!-| \S)|[ \t>]+(diff --git |@@ -\d))/;
/** All that `diff -r` says of some files. In git's patches an `index` line comes first. */
const NAMED_ONLY = /(?<!^index .*\n)^(Only in .+: .+|Binary files .+ differ)$/gm;
const MESSAGE_START = /^(?=(?:From|commit) [0-9a-f]{40})/m;

export function readPaste({ as, text, name }: Paste): Change {
  const clean = withLineFeeds(text.replace(/^\ufeff/, ""), as);
  if (clean.trim() === "") throw new UserError("Nothing was pasted.", "Paste code or a patch.");
  const files = as === "patch" ? patchFiles(clean) : [codeFile(clean, name?.trim() || "snippet")];
  const others = files.length > 1 ? ` and ${files.length - 1} more` : "";
  const named = as === "patch" && clean.match(NAMED_ONLY);
  return {
    kind: "paste",
    title: `Pasted ${as}: ${files[0]?.path}${others}`,
    ...(named && { warning: `The patch has no lines for these: ${named.join("; ")}` }),
    files,
  };
}

/**
 * Undoes what a clipboard or an editor did to the line breaks. In a patch the header shows how
 * many carriage returns that added; any others belong to the files, and may be the very change.
 */
function withLineFeeds(text: string, as: Paste["as"]): string {
  if (!text.includes("\n")) return text.replaceAll("\r", "\n");
  const added =
    as === "code"
      ? 2
      : (/(?:diff --git |\+\+\+ |@@ -\d)[^\r\n]*(\r*)/.exec(text)?.[1]?.length ?? 0);
  return text.replace(new RegExp(`\\r{0,${added}}\\n`, "g"), "\n");
}

function codeFile(text: string, path: string): ChangedFile {
  const lines = splitLines(text).map((line) => ` ${line}`);
  const span = { oldStart: 1, newStart: 1, oldLines: lines.length, newLines: lines.length };
  return { path, status: "code", ...contentOf([{ ...span, lines }]) };
}

function patchFiles(text: string): ChangedFile[] {
  if (/^diff --(cc|combined) /m.test(text)) {
    throw new UserError("This is the combined diff of a merge.", "Paste `git diff MERGE^ MERGE`.");
  }
  const diffs = withPlainSpaces(withoutColour(text)).split(MESSAGE_START).map(bareDiff);
  const files = diffs.flatMap(parseFiles);
  if (files.length === 0) {
    throw new UserError(
      "This text holds no unified diff.",
      "Paste `git diff`, or open it as code.",
    );
  }
  const paths = new Set<string>();
  for (const { path } of files) {
    if (paths.has(path)) {
      throw new UserError(
        `The patch changes ${path} more than once, as a series of commits does.`,
        "Paste the net change, from `git diff FROM...TO`.",
      );
    }
    paths.add(path);
  }
  refuseUnread(diffs, files);
  return files.map(withLostEndingsNoted);
}

/** The parser passes over whatever stands between hunks, as after a header that counts too few. */
function refuseUnread(diffs: string[], files: ChangedFile[]): void {
  const changesIn = (text: string): string[] =>
    text.split("\n").filter((line) => OF_A_CHANGE.test(line));
  const read = files.flatMap(({ patch }) => changesIn(patch));
  const unread = diffs.flatMap(changesIn).find((line, index) => line !== read[index]);
  if (unread !== undefined) throw unreadable(`this line is in no hunk: ${unread.trim()}`);
}

function withLostEndingsNoted(file: ChangedFile): ChangedFile {
  const lines = linesOf(file);
  const [before, after] = (["old", "new"] as const).map((side) => {
    const kept = lines.filter((line) => line[side] !== undefined);
    return JSON.stringify(kept.map(({ text, lacksNewline }) => [text, lacksNewline]));
  });
  if (before !== after || !lines.some(isChanged)) return file;
  return {
    ...file,
    remark: "Both sides read the same. The paste may have lost their line endings",
  };
}

/** Escapes in an uncoloured patch are part of the files, and stay. */
function withoutColour(text: string): string {
  return /^\x1b\[[\d;]*m(@@|diff) /m.test(text) ? stripVTControlCharacters(text) : text;
}

/** A line of a patch starts with a no-break space only if a web page put those in for spaces. */
function withPlainSpaces(text: string): string {
  return text.includes("\n\u00a0") ? text.replaceAll("\u00a0", " ") : text;
}

/** Drops what stands before the diff, and the indent or mail quoting of its lines. */
function bareDiff(text: string): string {
  const header = FIRST_HEADER.exec(text);
  if (!header) return "";
  const margin = (HUNK_HEADER.exec(text) ?? header)[1] ?? "";
  const lines = text
    .slice(header.index)
    .split("\n")
    .map((line) => (line === margin.trimEnd() ? "" : line))
    .map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line));
  // An empty line at the end counts as context only if the last hunk lacks some. Spaces always do.
  const last = lines.findLastIndex((line) => line.trim() !== "");
  return lines.fill("", last + 1).join("\n");
}
