import type { Input } from "./input.ts";

const PREVIEW_CHARACTERS = 200_000;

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
