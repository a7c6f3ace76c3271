// An ignored file may hold secrets, so it is never drawn unasked.

import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { MODES } from "../helpers/git/modes.ts";
import { parseRawPatch } from "../helpers/git/patch.ts";
import { type Repository, resolveCommit } from "../helpers/git/repository.ts";
import { gitBytes, gitList } from "../helpers/git/run.ts";
import { withScratchFolder } from "../helpers/git/scratch-index.ts";
import { withAncestors } from "../helpers/snapshot/base/paths.ts";
import { isRepositoryTop } from "../helpers/snapshot/store/store.ts";
import { once, type Project } from "../project.ts";
import { readBlob, readContent } from "./contents.ts";

const STATUS = ["status", "--porcelain", "-z", "--no-renames", "--ignored=matching", "-unormal"];
const IGNORED = "!! ";

/** Whether a path is git's own, or is ignored by the nearest repository around it. */
export function ignoredTest({ root, signal }: Project): (path: string) => Promise<boolean> {
  const ignoredIn = once(async (top) => {
    const lines = await gitList({ root: join(root, top), signal }, STATUS);
    const names = lines.filter((line) => line.startsWith(IGNORED));
    return new Set(names.map((line) => join(top, line.slice(IGNORED.length).replace(/\/$/, ""))));
  });
  return async (path) => {
    if (path.split("/").includes(".git")) return true;
    const names = withAncestors(path).toSorted((one, other) => other.length - one.length);
    const top = [...names.slice(1), ""].find((name) => isRepositoryTop(join(root, name)));
    const ignored = top === undefined ? undefined : await ignoredIn(top);
    return names.some((name) => ignored?.has(join(name)));
  };
}

/** Those of the untracked files that were ignored until a `.gitignore` of HEAD was edited or deleted. */
export async function ignoredAtHead(repository: Repository, paths: string[]): Promise<string[]> {
  const head = paths.length > 0 && (await resolveCommit(repository, "HEAD"));
  if (!head) return [];
  const listing = ["diff-index", "--raw", "-z", head, "--", ":(glob)**/.gitignore"];
  const edited = parseRawPatch(await gitBytes(repository, listing)).filter(
    ({ oldMode }) => oldMode !== MODES.absent,
  );
  if (edited.length === 0) return [];

  return withScratchFolder(async (root) => {
    async function write(path: string, rules?: Buffer): Promise<void> {
      if (!rules) return;
      await mkdir(dirname(join(root, path)), { recursive: true });
      await writeFile(join(root, path), rules);
    }
    // The files that were not edited may make exceptions to those that were.
    for (const folder of new Set(paths.flatMap(withAncestors).map((name) => dirname(name)))) {
      const path = join(folder, ".gitignore");
      await write(path, (await readContent(join(repository.root, path)))?.bytes);
    }
    for (const { path, oldId } of edited) await write(path, await readBlob(repository, oldId));
    const env = { GIT_DIR: repository.gitDir, GIT_WORK_TREE: root };
    // The prefix keeps a name that starts with a colon from being read as a pathspec.
    const input = paths.map((path) => `./${path}\0`).join("");
    const check = ["check-ignore", "--no-index", "-z", "--stdin"];
    const ignored = await gitList({ ...repository, root }, check, { env, input, answers: [1] });
    return ignored.map((path) => path.slice("./".length));
  });
}
