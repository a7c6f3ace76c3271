import { createHash } from "node:crypto";
import type { ChangedFile } from "../change/input.ts";

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** Equal for two files that show the same change. */
export function digestOf({ path, remark, hunks }: ChangedFile): string {
  const content = hunks.map(({ newStart, lines }) => [newStart, lines]);
  return sha256(JSON.stringify([path, remark, content])).slice(0, 16);
}
