// Generated copy of packages/helpers/src/git/binary.ts. Edit that file and run `pnpm sync`.
import { createReadStream } from "node:fs";
import { extname, join } from "node:path";
import pMap from "p-map";
import textExtensions from "text-extensions";
import { isBinaryPatch, type PatchEntry, pathsOf } from "./patch.ts";
import { GitError, type GitPlace, gitStream } from "./run.ts";

const PARALLEL_SAMPLES = 8;
const SAMPLE_BYTES = 8000;
const MAX_SHARE_UNREADABLE = 0.1;
/** Source that the library's list lacks. */
const MORE_SOURCE = "astro hcl ipynb jl kt kts nix proto ps1 psd1 psm1 pyi sol svelte tf toml zig";
const TEXT_EXTENSIONS = new Set([...textExtensions, ...MORE_SOURCE.split(" ")]);

/**
 * Git calls a file binary for one NUL byte or one line of `.gitattributes`, and a change can add
 * either. This gives such entries their patch back; `diff` repeats the comparison for some paths.
 */
export async function revealText(
  place: GitPlace,
  entries: PatchEntry[],
  diff: (flags: string[], paths: string[]) => Promise<PatchEntry[]>,
): Promise<PatchEntry[]> {
  const suspects = entries.filter((entry) => isBinaryPatch(entry.patch));
  const isBinary = await pMap(suspects, (entry) => isReallyBinary(place, entry), {
    concurrency: PARALLEL_SAMPLES,
  });
  const hidden = suspects.filter((_, index) => !isBinary[index]);
  if (hidden.length === 0) return entries;

  const revealed = await diff(["--text"], hidden.flatMap(pathsOf));
  const byPath = new Map(revealed.map((entry) => [entry.path, entry]));
  return entries.map((entry) => byPath.get(entry.path) ?? entry);
}

/** Goes by the name, and by what most of the content is. */
async function isReallyBinary(place: GitPlace, entry: PatchEntry): Promise<boolean> {
  if (TEXT_EXTENSIONS.has(extname(entry.path).slice(1).toLowerCase())) return false;
  const sample = await readSample(place, entry);
  const unreadable = sample.match(/[\0-\x08\x0e-\x1a\x1c-\x1f\ufffd]/g)?.length ?? 0;
  return !sample.startsWith("#!") && unreadable > sample.length * MAX_SHARE_UNREADABLE;
}

async function readSample(place: GitPlace, entry: PatchEntry): Promise<string> {
  const id = entry.status === "deleted" ? entry.oldId : entry.newId;
  try {
    if (!/^0+$/.test(id)) return await firstText(gitStream(place, ["cat-file", "blob", id]));
  } catch (error) {
    // While it looks for renames, git gives a working file an id without storing the blob.
    if (!(error instanceof GitError)) throw error;
  }
  return firstText(createReadStream(join(place.root, entry.path), { end: SAMPLE_BYTES }));
}

async function firstText(chunks: AsyncIterable<Buffer>): Promise<string> {
  for await (const chunk of chunks) return chunk.toString("utf8", 0, SAMPLE_BYTES);
  return "";
}
