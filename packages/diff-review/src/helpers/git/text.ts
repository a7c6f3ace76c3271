// Generated copy of packages/helpers/src/git/text.ts. Edit that file and run `pnpm sync`.
// Git takes a UTF-16 file for binary, or prints it with a NUL beside each letter.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing } from "@pugi/toolkit/errors";
import { isFileMode, MODES } from "./modes.ts";
import { isBinaryPatch, type PatchEntry } from "./patch.ts";
import { git, type GitContext } from "./run.ts";
import { readSamples } from "./samples.ts";
import { withScratchFolder } from "./scratch-index.ts";

export interface TextDiff {
  patch: string;
  oldText: string;
  /** Such as `utf-8`, `utf-16le`, or `utf-8 to utf-16le`. */
  encoding: string;
}

type Open = () => AsyncIterable<Buffer>;

interface Side {
  text: string;
  /** None on the side where the file does not exist. */
  encoding?: string;
}

const ENCODINGS_BY_MARK: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };
const MAX_FILE_BYTES = 16_000_000;
/** Unlike the plumbing commands, `git diff` obeys the user's settings. */
const PLAIN_DIFF =
  "--text --no-color --no-ext-diff --no-textconv --diff-algorithm=myers --inter-hunk-context=0".split(
    " ",
  );
/** Read as UTF-16, these bytes would turn into Chinese: a byte order mark could hide a script. */
const EIGHT_BIT_TEXT = /[ -~]{32}/;

/** The entries of which a side may be UTF-16. */
export async function findUtf16Suspects<Entry extends PatchEntry>(
  context: GitContext,
  entries: Entry[],
): Promise<Set<Entry>> {
  const suspects = new Set(entries.filter(({ patch }) => patch.includes("\0")));
  const binaries = entries.filter(({ patch }) => isBinaryPatch(patch));
  // Images come by the thousand, and a look at each alone would start a git for each.
  for await (const [entry, sample] of readSamples(context, binaries)) {
    if (encodingOf(sample) !== undefined || !sample.includes(0)) suspects.add(entry);
  }
  return suspects;
}

/** Compares the two sides of a file once they are decoded. `undefined` if either is not text. */
export async function diffAsText(
  { oldMode, newMode }: Pick<PatchEntry, "oldMode" | "newMode">,
  open: { old: Open; new: Open },
  context: number,
): Promise<TextDiff | undefined> {
  const after = await readSide(newMode, open.new).catch(ignoreMissing);
  const before = after && (await readSide(oldMode, open.old));
  if (!before) return undefined;
  const encoding = [...new Set([before.encoding, after.encoding].filter(Boolean))].join(" to ");
  return {
    patch: await diffTexts(before.text, after.text, context),
    oldText: before.text,
    encoding,
  };
}

function encodingOf(start: Buffer): string | undefined {
  return ENCODINGS_BY_MARK[start.toString("hex", 0, 2)];
}

/** `undefined` for anything but text. A binary file is not read to its end. */
async function readSide(mode: string, open: Open): Promise<Side | undefined> {
  if (mode === MODES.absent) return { text: "" };
  if (!isFileMode(mode)) return undefined;

  const chunks: Buffer[] = [];
  let size = 0;
  let encoding: string | undefined;
  for await (const chunk of open()) {
    if (size === 0) encoding = encodingOf(chunk);
    size += chunk.length;
    const isText = encoding ? !EIGHT_BIT_TEXT.test(chunk.toString("latin1")) : !chunk.includes(0);
    if (!isText || size > MAX_FILE_BYTES) return undefined;
    chunks.push(chunk);
  }
  encoding ??= "utf-8";
  const text = new TextDecoder(encoding).decode(Buffer.concat(chunks));
  return text.includes("\0") ? undefined : { text, encoding };
}

function diffTexts(before: string, after: string, context: number): Promise<string> {
  return withScratchFolder(async (root) => {
    await Promise.all([writeFile(join(root, "a"), before), writeFile(join(root, "b"), after)]);
    const args = ["diff", "--no-index", ...PLAIN_DIFF, `-U${context}`, "a", "b"];
    return git({ root }, args, { answers: [1] });
  });
}
