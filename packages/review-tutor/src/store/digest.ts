import { createHash, hash } from "node:crypto";
import type { Change, ChangedFile } from "../change/input.ts";

export function sha256(text: string): string {
  return hash("sha256", text);
}

/** Equal for two files that show the same change. */
export function digestOf({ path, patch }: ChangedFile): string {
  return sha256(`${path}\0${patch}`).slice(0, 16);
}

export function idOf({ files, ...about }: Change): string {
  const outline = files.map((file) => ({ ...file, patch: file.patch.length }));
  const whole = createHash("sha256").update(JSON.stringify([about, outline]));
  for (const { patch } of files) whole.update(patch);
  return whole.digest("hex").slice(0, 16);
}
