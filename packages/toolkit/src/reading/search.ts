import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import picomatch from "picomatch";
import type { Boundary } from "./boundary.ts";

const MAX_FILE_MEGABYTES = 16;
const MAX_MATCHING_MS = 2000;
const FILES_AT_ONCE = 64;

/** The lines of a file; a file that a model cannot use is an error that says why. */
export function readLines(path: string): string[] {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error("That is not a file. Use ls for a folder.");
  if (stats.size > MAX_FILE_MEGABYTES * 1024 * 1024) {
    throw new Error(`That file is larger than ${MAX_FILE_MEGABYTES} MB.`);
  }
  const bytes = readFileSync(path);
  if (bytes.includes(0)) throw new Error("That file is binary.");
  const lines = new TextDecoder().decode(bytes).split(/\r?\n/);
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

/** The readable files at or under a relative path. A glob without a slash matches at any depth. */
export function filesUnder(boundary: Boundary, path: string, glob?: string): string[] {
  const prefix = path && `${path}/`;
  const files = boundary.files().filter((file) => file === path || file.startsWith(prefix));
  if (!glob) return files;
  const matches = picomatch(glob, { dot: true, basename: !glob.includes("/") });
  return bounded(() => files.filter((file) => matches(file) || matches(file.slice(prefix.length))));
}

/** Matching lines as `file:line: text`. It stops soon after finding more than `limit`. */
export async function searchFiles(
  boundary: Boundary,
  files: string[],
  { pattern, limit, signal }: { pattern: RegExp; limit: number; signal: AbortSignal },
): Promise<string[]> {
  const found: string[] = [];
  for (let start = 0; start < files.length && found.length <= limit; start += FILES_AT_ONCE) {
    // Small files are read several times quicker synchronously, so the host gets its turn here.
    await setImmediate();
    signal.throwIfAborted();
    const batch = files.slice(start, start + FILES_AT_ONCE);
    const contents = batch.map((file) => searchableLines(join(boundary.root, file)));
    bounded(() => {
      for (const [index, lines] of contents.entries()) {
        for (const [row, line] of lines.entries()) {
          if (found.length > limit) return;
          if (pattern.test(line)) found.push(`${batch[index]}:${row + 1}: ${line}`);
        }
      }
    });
  }
  return found;
}

function searchableLines(path: string): string[] {
  try {
    return readLines(path);
  } catch {
    return [];
  }
}

/** A model writes the patterns, and one that backtracks without end would freeze the host. */
function bounded<Result>(work: () => Result): Result {
  try {
    return runInNewContext("work()", { work }, { timeout: MAX_MATCHING_MS }) as Result;
  } catch (cause) {
    throw new Error("That pattern takes too long to match. Use a simpler one.", { cause });
  }
}
