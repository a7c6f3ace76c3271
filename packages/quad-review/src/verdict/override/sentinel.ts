import { lstat } from "node:fs/promises";
import { dirname, isAbsolute, relative, resolve } from "node:path";
import { ignoreMissing } from "@pugi/toolkit/errors";
import { toPosix } from "@pugi/toolkit/paths";
import { readText } from "@pugi/toolkit/storage/files";
import type { Setup } from "../../change/setup.ts";
import { isCi } from "../../forge/ci.ts";
import { findRepository } from "../../helpers/git/repository.ts";
import { git } from "../../helpers/git/run.ts";
import { passesThroughLink } from "../../store/paths.ts";
import { claimForDiff } from "./sentinel-use.ts";

export const CONFIRMATION = "CONFIRM-REGRESSED-OVERRIDE";

/**
 * Spends the sentinel on the diff with this fingerprint. Returns the stamp of this writing of it,
 * why it does not count, or nothing when there is none.
 */
export async function spendSentinel(
  setup: Setup,
  diff: string,
  needsConfirmation: boolean,
): Promise<{ stamp: string } | { ignored: string } | undefined> {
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
  if (needsConfirmation && (await readText(path))?.trim() !== CONFIRMATION) {
    return { ignored: `it does not hold exactly ${CONFIRMATION}, saved as UTF-8` };
  }

  const stamp = `${stats.ino}:${stats.mtimeNs}:${stats.size}`;
  if (await claimForDiff(setup, stamp, diff)) return { stamp };
  return { ignored: "it was used for a different diff; write it again to cover this one" };
}

async function isTracked({ repository, target }: Setup, path: string): Promise<boolean> {
  const name = toPosix(relative(repository.root, path));
  if (name.startsWith("../") || isAbsolute(name)) return false;
  // A change can also bring the file along in a submodule, whose files this index does not list.
  if ((await findRepository(dirname(path)))?.root !== repository.root) return true;
  const inHead = target.headCommit === undefined ? [] : [`--with-tree=${target.headCommit}`];
  // On a disk that ignores letter case, another spelling is the same file.
  return (await git(repository, ["ls-files", ...inHead, "--", `:(literal,icase)${name}`])) !== "";
}
