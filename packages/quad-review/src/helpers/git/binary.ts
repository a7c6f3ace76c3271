// Generated copy of packages/helpers/src/git/binary.ts. Edit that file and run `pnpm sync`.
import { createReadStream } from "node:fs";
import { extname } from "node:path";
import pMap from "p-map";
import textExtensions from "text-extensions";
import { isBinaryPatch, type PatchEntry, pathsOf } from "./patch.ts";
import { GitError, type GitPlace, gitStream, literalPath } from "./run.ts";

const PARALLEL_SAMPLES = 8;
/** So that the arguments stay far below what a system takes. */
const FILES_PER_DIFF = 200;
const SAMPLE_BYTES = 8000;
const MAX_SHARE_UNREADABLE = 0.1;
/** Source that the library's list lacks. */
const MORE_SOURCE = "astro hcl ipynb jl kt kts nix proto ps1 psd1 psm1 pyi sol svelte tf toml zig";
const TEXT_EXTENSIONS = new Set([...textExtensions, ...MORE_SOURCE.split(" ")]);

/**
 * Git calls a file binary for one NUL byte or one line of `.gitattributes`, and a change can add
 * either. This gives such entries their patch back; `diff` repeats the comparison for pathspecs.
 */
export async function revealText(
  place: GitPlace,
  entries: PatchEntry[],
  diff: (flags: string[], pathspecs: string[]) => Promise<PatchEntry[]>,
): Promise<PatchEntry[]> {
  const suspects = entries.filter((entry) => isBinaryPatch(entry.patch));
  const isBinary = await pMap(suspects, (entry) => isReallyBinary(place, entry), {
    concurrency: PARALLEL_SAMPLES,
  });
  const hidden = suspects.filter((_, index) => !isBinary[index]);

  const revealed = new Map<string, PatchEntry>();
  for (let start = 0; start < hidden.length; start += FILES_PER_DIFF) {
    const batch = hidden.slice(start, start + FILES_PER_DIFF);
    const wanted = new Set(batch.map(({ path }) => path));
    for (const entry of await diff(["--text"], batch.flatMap(pathspecsOf))) {
      if (wanted.has(entry.path)) revealed.set(entry.path, entry);
    }
  }
  return entries.map((entry) => revealed.get(entry.path) ?? entry);
}

/** An argument has to be UTF-8, so in other names a wildcard stands for each byte that may not be. */
function pathspecsOf(entry: PatchEntry): string[] {
  const patterns = entry.rawPaths?.map((raw) => raw.replace(/[^\w./-]/g, "?"));
  return patterns ?? pathsOf(entry).map(literalPath);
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
  const raw = entry.rawPaths?.at(-1);
  const name = raw === undefined ? Buffer.from(entry.path) : Buffer.from(raw, "latin1");
  const file = Buffer.concat([Buffer.from(`${place.root}/`), name]);
  return firstText(createReadStream(file, { end: SAMPLE_BYTES }));
}

async function firstText(chunks: AsyncIterable<Buffer>): Promise<string> {
  for await (const chunk of chunks) return chunk.toString("utf8", 0, SAMPLE_BYTES);
  return "";
}
