import { createHash } from "node:crypto";
import type { Change, ChangedFile } from "../change/input.ts";

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** Equal for two files that show the same change. */
export function digestOf({ path, patch }: ChangedFile): string {
  return sha256(`${path}\0${patch}`).slice(0, 16);
}

export function idOf({ files, ...about }: Change): string {
  const outline = files.map((file) => ({ ...file, patch: file.patch.length }));
  const hash = createHash("sha256").update(JSON.stringify([about, outline]));
  for (const { patch } of files) hash.update(patch);
  return hash.digest("hex").slice(0, 16);
}
