import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  writeSync,
} from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode, ignoreMissing, messageOf, UserError } from "../errors.ts";

const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;
const LINE_FEED = 0x0a;
const REPLACE_RETRIES_MS = process.platform === "win32" ? [10, 30, 100, 300, 1000] : [];

/**
 * Text as an editor saved it, less any byte order mark; `undefined` when there is no file. These
 * files are small, and reading one takes less time than its four trips to the thread pool would.
 */
export function readText(path: string): Promise<string | undefined> {
  return reading(path, async () => {
    try {
      return new TextDecoder().decode(readFileSync(path));
    } catch (error) {
      return ignoreMissing(error);
    }
  });
}

/**
 * Replaces a private file in one step: a reader, or a crash, sees the old bytes or the new.
 * `flush` waits for the disk, so that the same holds after a power cut.
 */
export async function writePrivate(
  path: string,
  content: string | Uint8Array,
  { flush = false } = {},
): Promise<void> {
  const temporary = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  await writing(path, async () => {
    try {
      await writeFile(temporary, content, { mode: PRIVATE_FILE, flag: "wx", flush });
      await replace(temporary, path);
    } catch (error) {
      await rm(temporary, { force: true });
      throw error;
    }
  });
}

/** Windows refuses to replace a file for as long as a reader or a virus scanner has it open. */
async function replace(source: string, target: string): Promise<void> {
  for (const delay of REPLACE_RETRIES_MS) {
    try {
      return await rename(source, target);
    } catch (error) {
      if (!hasCode(error, "EPERM", "EACCES", "EBUSY")) throw error;
      await sleep(delay);
    }
  }
  await rename(source, target);
}

/**
 * Appends one line in one write, so that two processes never interleave. The calls are
 * synchronous because each takes less time than its trip to the thread pool would.
 */
export async function appendLine(path: string, line: string): Promise<void> {
  await writing(path, () => {
    const file = openSync(path, "a+", PRIVATE_FILE);
    try {
      const bytes = Buffer.from(`${endsTorn(file) ? "\n" : ""}${line}\n`);
      if (writeSync(file, bytes) < bytes.length) {
        throw new Error("the disk took only part of the line");
      }
    } finally {
      closeSync(file);
    }
  });
}

function endsTorn(file: number): boolean {
  const { size } = fstatSync(file);
  if (size === 0) return false;
  const last = Buffer.alloc(1);
  readSync(file, last, 0, 1, size - 1);
  return last[0] !== LINE_FEED;
}

/** Puts a fault of the system into words that name the file. */
export async function reading<Result>(path: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (cause) {
    if (cause instanceof UserError) throw cause;
    throw new UserError(
      `Could not read ${path} (${messageOf(cause)}).`,
      "Check that it is a file that you may read, or move it aside.",
      { cause },
    );
  }
}

/** The same for a write, whose folder is made first. */
export async function writing(path: string, write: () => Promise<void> | void): Promise<void> {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
    await write();
  } catch (cause) {
    if (cause instanceof UserError) throw cause;
    throw new UserError(
      `Could not write ${path} (${messageOf(cause)}).`,
      "Check its permissions and the free space, then try again.",
      { cause },
    );
  }
}
