// Generated copy of packages/helpers/src/findings/branch.ts. Edit that file and run `pnpm sync`.
import { hash } from "node:crypto";
import { cpSync, existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { readText, writePrivate, writing } from "@pugi/toolkit/storage/files";
import { pugiHome } from "@pugi/toolkit/storage/home";
import { branchName } from "../git/identity.ts";
import type { Repository } from "../git/repository.ts";
import { git } from "../git/run.ts";

/** One branch of one clone, whichever worktree has it. Findings and dismissals belong to it. */
export interface Branch {
  repository: Repository;
  name: string;
  /** Outside the checkout, so that no change can bring a dismissal along. */
  folder: string;
}

const RENAME = /^.*\tBranch: renamed refs\/heads\/(\S+) to .*/gm;

/** By default the branch that is checked out. */
export async function openBranch(repository: Repository, named?: string): Promise<Branch> {
  const name = named ?? (await branchName(repository));
  const branch = { repository, name, folder: folderOf(repository, name) };
  await followRename(branch);
  return branch;
}

function folderOf({ gitDir, commonDir }: Repository, name: string): string {
  const owner = name === "HEAD" ? gitDir : commonDir;
  const key = hash("sha256", `${realpathSync.native(owner)}\0${name}`).slice(0, 32);
  return pugiHome("quad-review", "branches", key);
}

/** Takes over what is known under the branch's former name, once for each `git branch --move`. */
async function followRename(branch: Branch): Promise<void> {
  const { repository, folder } = branch;
  const renames = [...(await readReflog(branch)).matchAll(RENAME)];
  const latest = renames.at(-1)?.[0];
  const marker = join(folder, "renamed");
  if (latest === undefined || (await readText(marker)) === latest) return;

  const folders = renames.map(([, name = ""]) => folderOf(repository, name));
  const former = folders.findLast((one) => existsSync(one));
  if (former !== undefined && former !== folder) {
    // A copy, since another branch may have the former name by now.
    await writing(folder, () => cpSync(former, folder, { recursive: true }));
  }
  await writePrivate(marker, latest);
}

/** Oldest first. Reading the file spares each start a call of git, but a reftable has no such file. */
async function readReflog({ repository, name }: Branch): Promise<string> {
  const ref = `refs/heads/${name}`;
  if (!existsSync(join(repository.commonDir, "reftable"))) {
    return (await readText(join(repository.commonDir, "logs", ref))) ?? "";
  }
  const args = ["log", "--walk-reflogs", "--date=unix", "--format=%gd%x09%gs", ref, "--"];
  return (await git(repository, args, { answers: [128] })).split("\n").toReversed().join("\n");
}
