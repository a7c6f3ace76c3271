import type { ChangedFile, Input } from "./input.ts";

const PREVIEW_CHARACTERS = 200_000;

/** In the order of a file tree: at each level the folders first. */
export function inTreeOrder(files: ChangedFile[]): ChangedFile[] {
  return files
    .map((file) => ({ file, key: file.path.replace(/([^/]*)\//g, "\0$1\0") }))
    .sort((one, other) => (one.key < other.key ? -1 : 1))
    .map(({ file }) => file);
}

/** Every file, but the lines of only the first few: enough to draw while the rest is on its way. */
export function previewOf(input: Input): { input: Input; isWhole: boolean } {
  let room = PREVIEW_CHARACTERS;
  let isWhole = true;
  const files = input.files.map((file) => {
    isWhole = room > 0;
    room -= file.patch.length;
    return isWhole ? file : { ...file, patch: "" };
  });
  return { input: { ...input, files }, isWhole };
}
