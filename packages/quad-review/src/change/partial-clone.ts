// A partial clone (`git clone --filter`) lacks old files. Left to itself, git fetches them anew for
// each commit that it reads, so they are asked for all at once beforehand.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { MODES } from "../helpers/git/modes.ts";
import { parseRawPatch, type PatchEntry } from "../helpers/git/patch.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { git, gitList } from "../helpers/git/run.ts";
import { gitRecords } from "./git-records.ts";

/** As git itself fetches what it lacks: nothing is written but the objects. */
const FETCH = [
  ["-c", "fetch.negotiationAlgorithm=noop"],
  ["fetch", "--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--recurse-submodules=no"],
  ["--filter=blob:none", "--stdin"],
].flat();
/** Reads no file, and so fetches none. */
export const LIST_CHANGES = "diff-tree --stdin --no-commit-id --root -r --no-renames -z".split(" ");
/** Prints those of the ids that are here, and fetches none. */
const LIST_PRESENT = [
  "rev-list",
  "--objects",
  "--no-object-names",
  "--ignore-missing",
  "--missing=allow-any",
  "--filter=tree:0",
  "--stdin",
];

export function isPartialClone({ commonDir }: Repository): boolean {
  const packs = join(commonDir, "objects", "pack");
  return existsSync(packs) && readdirSync(packs).some((name) => name.endsWith(".promisor"));
}

/** Fetches what `git diff-tree --stdin` needs for the patches of this input, under these limits. */
export async function prefetchBlobs(
  repository: Repository,
  input: string,
  limits: string[] = [],
): Promise<void> {
  if (input === "" || !isPartialClone(repository)) return;
  const ids: string[][] = [];
  for await (const record of gitRecords(repository, [...LIST_CHANGES, ...limits], { input })) {
    ids.push(parseRawPatch(record).flatMap(blobsOf));
  }
  await prefetch(repository, ids.flat());
}

/** A clone made with `--filter=tree:0` lacks even the lists of files. */
export async function prefetchTrees(repository: Repository, tip: string): Promise<void> {
  if (!isPartialClone(repository) || !(await readFilter(repository)).filter.includes("tree:")) {
    return;
  }
  const args = ["log", "--first-parent", "--format=%T", "-z", tip, "--"];
  await prefetch(repository, await gitList(repository, args));
}

export async function prefetch(repository: Repository, ids: string[]): Promise<void> {
  if (!isPartialClone(repository)) return;
  const missing = new Set(ids);
  const present = await git(repository, LIST_PRESENT, { input: toLines(missing) });
  for (const id of present.split("\n")) missing.delete(id);
  if (missing.size === 0) return;

  const { remote } = await readFilter(repository);
  await git(repository, [...FETCH, "--", remote], { input: toLines(missing) });
}

async function readFilter(repository: Repository): Promise<{ remote: string; filter: string }> {
  const query = ["config", "--get-regexp", String.raw`^remote\..*\.partialclonefilter$`];
  const answer = await git(repository, query, { answers: [1] });
  const [, remote = "origin", filter = ""] = /^remote\.(\S+)\.\w+ (.*)/.exec(answer) ?? [];
  return { remote, filter };
}

/** The ids of a changed file's two sides, where git stores them in this repository. */
export function blobsOf({ oldMode, oldId, newMode, newId }: PatchEntry): string[] {
  const ids = [oldMode !== MODES.submodule && oldId, newMode !== MODES.submodule && newId];
  return ids.filter((id) => id !== false).filter((id) => !/^0+$/.test(id));
}

function toLines(ids: Set<string>): string {
  return [...ids].map((id) => `${id}\n`).join("");
}
