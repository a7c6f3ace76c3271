import { stat } from "node:fs/promises";
import { ignoreMissing } from "../errors.ts";

export const DAY_MS = 24 * 60 * 60 * 1000;

/** Milliseconds since the last write. What does not exist is older than anything. */
export async function ageOf(path: string): Promise<number> {
  const stats = await stat(path).catch(ignoreMissing);
  return stats ? Date.now() - stats.mtimeMs : Infinity;
}
