import { lstat } from "node:fs/promises";
import { dirname, relative, resolve, sep } from "node:path";
import { ignoreMissing } from "@pugi/host/errors";
import { readText } from "@pugi/host/storage/files";
import { readRecord, writeRecord } from "@pugi/host/storage/records";
import * as z from "zod";
import type { Setup } from "../change/setup.ts";
import { isCi } from "../ci.ts";
import { findRepository } from "../helpers/git/repository.ts";
import { git } from "../helpers/git/run.ts";
import { passesThroughLink, SENTINEL_USE_FILE } from "../log/places.ts";
import { prepareLogFile } from "../log/store.ts";

export const CONFIRMATION = "CONFIRM-REGRESSED-OVERRIDE";

export interface Sentinel {
  confirmsRegression: boolean;
  /** From now on it covers this diff alone, until it is written again. */
  bind(): Promise<void>;
}

/** `stamp` tells one writing of the sentinel from the next. */
const USE_FORMAT = { version: 1, schema: z.object({ stamp: z.string(), diff: z.string() }) };

/** The sentinel for the diff with this fingerprint, why it does not count, or nothing at all. */
export async function readSentinel(
  setup: Setup,
  diff: string,
): Promise<Sentinel | { ignored: string } | undefined> {
  const { repository, options } = setup;
  const path = resolve(repository.root, options.overrideSentinel);
  const stats = await lstat(path, { bigint: true }).catch(ignoreMissing);
  if (!stats) return undefined;

  if (isCi()) return { ignored: "in CI only the flags override" };
  if (await passesThroughLink(repository, path)) {
    return { ignored: "it is a symbolic link, or behind one" };
  }
  if (!stats.isFile()) return { ignored: "it is not a file" };
  if (await isTracked(setup, path)) return { ignored: "git tracks it" };

  const stamp = `${stats.ino}:${stats.mtimeNs}:${stats.size}`;
  const use = await readRecord(
    resolve(repository.root, options.logDir, SENTINEL_USE_FILE),
    USE_FORMAT,
  );
  if (use?.stamp === stamp && use.diff !== diff) {
    return { ignored: "it was used for a different diff; write it again to cover this one" };
  }
  return {
    confirmsRegression: (await readText(path))?.trim() === CONFIRMATION,
    async bind() {
      await writeRecord(
        await prepareLogFile(repository, options.logDir, SENTINEL_USE_FILE),
        USE_FORMAT,
        { stamp, diff },
      );
    },
  };
}

async function isTracked({ repository, target }: Setup, path: string): Promise<boolean> {
  const name = relative(repository.root, path);
  if (name.startsWith(`..${sep}`)) return false;
  // A change can also bring the file along in a submodule, whose files this index does not list.
  if ((await findRepository(dirname(path)))?.root !== repository.root) return true;
  const inHead = target.headCommit === undefined ? [] : [`--with-tree=${target.headCommit}`];
  // On a disk that ignores letter case, another spelling is the same file.
  return (await git(repository, ["ls-files", ...inHead, "--", `:(literal,icase)${name}`])) !== "";
}
