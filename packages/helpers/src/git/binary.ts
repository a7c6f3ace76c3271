import { extname } from "node:path";
import textExtensions from "text-extensions";
import { isBinaryPatch, type PatchEntry, pathsOf } from "./patch.ts";
import { type GitContext, literalPath } from "./run.ts";
import { readSamples } from "./samples.ts";

/** So that the arguments stay far below what a system takes. */
export const FILES_PER_DIFF = 200;
const MAX_SHARE_UNREADABLE = 0.1;
/** Source that the library's list lacks. */
const MORE_SOURCE = "astro hcl ipynb jl kt kts nix proto ps1 psd1 psm1 pyi sol svelte tf toml zig";
const TEXT_EXTENSIONS = new Set([...textExtensions, ...MORE_SOURCE.split(" ")]);

/**
 * Git calls a file binary for one NUL byte or one line of `.gitattributes`, and a change can add
 * either. This gives such entries their patch back; `diff` repeats the comparison for pathspecs.
 */
export async function revealText(
  context: GitContext,
  entries: PatchEntry[],
  diff: (flags: string[], pathspecs: string[]) => Promise<PatchEntry[]>,
): Promise<PatchEntry[]> {
  const suspects = entries.filter((entry) => isBinaryPatch(entry.patch));
  const hidden = suspects.filter(hasTextName);
  const unknown = suspects.filter((entry) => !hasTextName(entry));
  for await (const [entry, sample] of readSamples(context, unknown)) {
    if (isMostlyText(sample.toString())) hidden.push(entry);
  }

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
export function pathspecsOf(entry: PatchEntry): string[] {
  const patterns = entry.rawPaths?.map((raw) => raw.replace(/[^\w./-]/g, "?"));
  return patterns ?? pathsOf(entry).map(literalPath);
}

export function hasTextName({ path }: { path: string }): boolean {
  return TEXT_EXTENSIONS.has(extname(path).slice(1).toLowerCase());
}

function isMostlyText(sample: string): boolean {
  const unreadable = sample.match(/[\0-\x08\x0e-\x1a\x1c-\x1f\ufffd]/g)?.length ?? 0;
  return sample.startsWith("#!") || unreadable <= sample.length * MAX_SHARE_UNREADABLE;
}
