import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { openRepository, type Repository } from "../../src/helpers/git/repository.ts";
import { git } from "../../src/helpers/git/run.ts";

/** Text by path; `null` deletes the file. */
export type Texts = Map<string, string | null>;

const CONFLICT_COUNTS = Array.from({ length: 127 }, (_, index) => index + 1);

/** Lends `work` a throwaway clone and an empty PUGI_HOME, so the given clone is only read. */
export async function withWorkbench<Result>(
  clone: string,
  work: (repository: Repository) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "pugi-history-"));
  process.env.PUGI_HOME = join(folder, "home");
  try {
    await git({ root: folder }, ["clone", "--shared", "--no-checkout", resolve(clone), "clone"]);
    return await work(await openRepository(join(folder, "clone")));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export async function readTextAt(
  repository: Repository,
  commit: string,
  path: string,
): Promise<string | undefined> {
  const output = await git(repository, ["cat-file", "--batch"], { input: `${commit}:${path}\n` });
  return /^\w+ blob \d+\n(.*)\n$/s.exec(output)?.[1];
}

/** The id of a tree that is `commit` with these files replaced. */
export async function writeTree(
  repository: Repository,
  commit: string,
  texts: Texts,
): Promise<string> {
  let input = "";
  for (const [path, text] of texts) {
    const blob = await git(repository, ["hash-object", "-w", "--stdin"], { input: text ?? "" });
    input += `${text === null ? "0" : "100644"} ${blob.trim()}\t${path}\0`;
  }
  await git(repository, ["read-tree", commit]);
  await git(repository, ["update-index", "-z", "--index-info"], { input });
  return (await git(repository, ["write-tree"])).trim();
}

/** What `git revert -X theirs` makes of one file: conflicts are settled for the old side. */
export async function revertText(
  repository: Repository,
  versions: { now: string; fixed: string; broken: string },
): Promise<{ text: string; conflicts: boolean }> {
  const names = ["now", "fixed", "broken"] as const;
  for (const name of names) await writeFile(join(repository.root, name), versions[name]);
  const merge = ["merge-file", "--stdout", ...names];
  const marked = await git(repository, merge, { answers: CONFLICT_COUNTS });
  if (!marked.includes("<<<<<<< now")) return { text: marked, conflicts: false };
  return { text: await git(repository, [...merge, "--theirs"]), conflicts: true };
}
