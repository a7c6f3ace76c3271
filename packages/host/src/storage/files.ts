import { mkdir, open, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { ignoreMissing, messageOf, UserError } from "../errors.ts";

const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;
const LINE_FEED = 0x0a;

/** Text as an editor saved it, less any byte order mark; `undefined` when there is no file. */
export async function readText(path: string): Promise<string | undefined> {
  try {
    const bytes = await readFile(path).catch(ignoreMissing);
    return bytes && new TextDecoder().decode(bytes);
  } catch (cause) {
    throw new UserError(
      `Could not read ${path} (${messageOf(cause)}).`,
      "Check that it is a file that you may read, or move it aside.",
      { cause },
    );
  }
}

/** Replaces a private file in one step: a reader, or a crash, sees the old bytes or the new. */
export async function writePrivate(path: string, content: string | Uint8Array): Promise<void> {
  const draft = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  await writing(path, async () => {
    try {
      await writeFile(draft, content, { mode: PRIVATE_FILE, flag: "wx" });
      await rename(draft, path);
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
  });
}

/** Appends one line in one write, so that two processes never interleave. */
export async function appendLine(path: string, line: string): Promise<void> {
  await writing(path, async () => {
    const file = await open(path, "a+", PRIVATE_FILE);
    try {
      const { size } = await file.stat();
      const { buffer } = await file.read(Buffer.alloc(1), 0, 1, Math.max(0, size - 1));
      const endsTorn = size > 0 && buffer[0] !== LINE_FEED;
      const bytes = Buffer.from(`${endsTorn ? "\n" : ""}${line}\n`);
      const { bytesWritten } = await file.write(bytes);
      if (bytesWritten < bytes.length) throw new Error("the disk took only part of the line");
    } finally {
      await file.close();
    }
  });
}

async function writing(path: string, write: () => Promise<void>): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
    await write();
  } catch (cause) {
    throw new UserError(
      `Could not write ${path} (${messageOf(cause)}).`,
      "Check its permissions and the free space, then try again.",
      { cause },
    );
  }
}
