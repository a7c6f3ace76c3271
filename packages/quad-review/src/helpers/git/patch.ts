// Generated copy of packages/helpers/src/git/patch.ts. Edit that file and run `pnpm sync`.
import { isUtf8 } from "node:buffer";
import { parsePatch } from "diff";

/** Git's `--raw -z --patch` output, taken apart. Names come from the raw part, never the headers. */
export interface PatchEntry {
  status: "added" | "deleted" | "modified" | "renamed" | "unmerged";
  path: string;
  /** Set for a rename. */
  oldPath?: string;
  /** Set when a name is not UTF-8: those of `pathsOf`, with one character for each byte. */
  rawPaths?: string[];
  /** Octal, as git prints it: 100644, 100755, 120000 for a link, 160000 for a submodule, 000000. */
  oldMode: string;
  newMode: string;
  /** Blob ids. All zeros for a side that is absent, or that git read from the working tree. */
  oldId: string;
  newId: string;
  /** This file's part of the patch. Empty when only its time stamp changed. */
  patch: string;
}

export interface PatchHunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  /** Each starts with a space, `+` or `-`, or with `\` for the "no newline" marker. */
  lines: string[];
}

const STATUSES: Record<string, PatchEntry["status"]> = {
  A: "added",
  D: "deleted",
  R: "renamed",
  U: "unmerged",
};
const C_ESCAPES: Record<string, string> = {
  "\x07": "a",
  "\b": "b",
  "\t": "t",
  "\n": "n",
  "\v": "v",
  "\f": "f",
  "\r": "r",
  '"': '"',
  "\\": "\\",
};
const HIGH_BYTES = /[\x80-\xff]/g;
const COLON = 0x3a;

export function parseRawPatch(output: Buffer): PatchEntry[] {
  let offset = 0;
  /** With one character for each byte. */
  function nextField(): string {
    const start = offset;
    offset = output.indexOf(0, start) + 1;
    if (offset === 0) throw new Error("git's raw diff output was cut short");
    return output.toString("latin1", start, offset - 1);
  }

  const byHeader = new Map<string, PatchEntry>();
  while (output[offset] === COLON) {
    const fields = nextField().slice(1).split(" ");
    const [oldMode = "", newMode = "", oldId = "", newId = "", letter = ""] = fields;
    const status = STATUSES[letter.charAt(0)] ?? "modified";
    const from = nextField();
    const to = status === "renamed" ? nextField() : from;
    const names = status === "renamed" ? namesOf(to, from) : namesOf(to);
    const header = `diff --git ${quoted("a/", from)} ${quoted("b/", to)}`;
    byHeader.set(header, { status, ...names, oldMode, newMode, oldId, newId, patch: "" });
  }

  for (const section of sectionsOf(output, offset + 1)) {
    if (!section.startsWith("diff --git ")) continue;
    const header = section.slice(0, section.indexOf("\n"));
    const entry = byHeader.get(header);
    if (!entry) throw new Error(`git printed a patch for a file that it did not list: ${header}`);
    // A file that became a link has two sections under one header.
    entry.patch += section;
  }
  return [...byHeader.values()];
}

function namesOf(raw: string, oldRaw?: string): Pick<PatchEntry, "path" | "oldPath" | "rawPaths"> {
  const rawPaths = oldRaw === undefined ? [raw] : [oldRaw, raw];
  return {
    path: readablePath(raw),
    ...(oldRaw !== undefined && { oldPath: readablePath(oldRaw) }),
    ...(rawPaths.some((name) => decoded(name) === undefined) && { rawPaths }),
  };
}

/**
 * Takes a name with one character for each byte. One that is not UTF-8 is spelt as in
 * `caf\xe9.txt`, so that no two of them look alike.
 */
export function readablePath(raw: string): string {
  return decoded(raw) ?? raw.replace(HIGH_BYTES, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`);
}

function decoded(raw: string): string | undefined {
  if (raw.search(HIGH_BYTES) === -1) return raw;
  const bytes = Buffer.from(raw, "latin1");
  return isUtf8(bytes) ? bytes.toString() : undefined;
}

/** Every line of content has a prefix, so only git itself can start a line with these words. */
function* sectionsOf(output: Buffer, from: number): Generator<string> {
  for (let start = from; start < output.length;) {
    const end = output.indexOf("\ndiff --git ", start) + 1 || output.length;
    yield output.toString("utf8", start, end);
    start = end;
  }
}

/** The names that a file has on either side. */
export function pathsOf({ path, oldPath }: Pick<PatchEntry, "path" | "oldPath">): string[] {
  return oldPath === undefined ? [path] : [oldPath, path];
}

export function parseHunks(patch: string): PatchHunk[] {
  return parsePatch(patch).flatMap((file) => file.hunks);
}

export function isBinaryPatch(patch: string): boolean {
  return patch.includes("\nBinary files ");
}

/** A name as git writes it in a patch header. */
function quoted(prefix: string, name: string): string {
  const raw = prefix + name;
  const escaped = raw.replace(/["\\\0-\x1f\x7f-\xff]/g, (byte) => {
    return `\\${C_ESCAPES[byte] ?? byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  });
  return escaped === raw ? raw : `"${escaped}"`;
}
