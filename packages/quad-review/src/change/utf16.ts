// Git takes a UTF-16 file for binary, so code saved in that encoding would pass the gate unread.

import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ignoreMissing } from "@pugi/toolkit/errors";
import pMap from "p-map";
import type { FilePatch } from "../helpers/git/changes.ts";
import { isFileMode, MODES } from "../helpers/git/modes.ts";
import { git, gitStream } from "../helpers/git/run.ts";
import { readSamples } from "../helpers/git/samples.ts";
import { withScratchFolder } from "../helpers/git/scratch-index.ts";
import type { Setup } from "./setup.ts";

export interface Encoded {
  /** Set where a side is UTF-16: `utf-16le`, or `utf-8 to utf-16le`. */
  encoding?: string;
}

interface Side {
  text: string;
  /** None on the side where the file does not exist. */
  encoding?: string;
}

const ENCODINGS_BY_MARK: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };
const PARALLEL_FILES = 8;
const MAX_FILE_BYTES = 16_000_000;
/** Unlike the plumbing commands, `git diff` obeys the user's settings. */
const PLAIN_DIFF =
  "--text --no-color --no-ext-diff --no-textconv --diff-algorithm=myers --inter-hunk-context=0".split(
    " ",
  );
/** Read as UTF-16, these bytes would turn into Chinese: a byte order mark could hide a script. */
const EIGHT_BIT_TEXT = /[ -~]{32}/;

/** Gives each UTF-16 file the patch of its text. Any other file comes back as it is. */
export async function decodeUtf16(
  setup: Setup,
  files: FilePatch[],
  context: number,
): Promise<(FilePatch & Encoded)[]> {
  const suspects = new Set(files.filter(({ patch }) => patch.includes("\0")));
  const binaries = files.filter((file) => file.binary);
  // Images come by the thousand, and a look at each alone would start a git for each.
  for await (const [file, sample] of readSamples(setup.repository, binaries)) {
    if (encodingOf(sample) !== undefined || !sample.includes(0)) suspects.add(file);
  }
  return pMap(files, (file) => (suspects.has(file) ? decode(setup, file, context) : file), {
    concurrency: PARALLEL_FILES,
  });
}

function encodingOf(start: Buffer): string | undefined {
  return ENCODINGS_BY_MARK[start.toString("hex", 0, 2)];
}

async function decode(
  { repository, target }: Setup,
  file: FilePatch,
  context: number,
): Promise<FilePatch & Encoded> {
  const blob = (id: string) => gitStream(repository, ["cat-file", "blob", id]);

  const after = await readSide(file.newMode, () =>
    target.head === "worktree"
      ? createReadStream(join(repository.root, file.path))
      : blob(file.newId),
  ).catch(ignoreMissing);
  const before = after && (await readSide(file.oldMode, () => blob(file.oldId)));
  if (!before) return file;

  const encodings = new Set([before.encoding, after.encoding].filter(Boolean));
  const encoding = [...encodings].join(" to ");
  if (encoding === "utf-8") return file;
  const patch = await diffTexts(before.text, after.text, context);
  return { ...file, binary: false, encoding, patch };
}

/** `undefined` for anything but text. A binary file is not read to its end. */
async function readSide(
  mode: string,
  open: () => AsyncIterable<Buffer>,
): Promise<Side | undefined> {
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
