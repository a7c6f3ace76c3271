import { UserError } from "@pugi/toolkit/errors";
import type { Change, ChangedFile } from "../change/input.ts";
import { measure } from "../helpers/diff/size.ts";
import { type FilePatch, readPatches } from "../helpers/git/changes.ts";
import type { Comparison } from "../helpers/git/comparison.ts";
import {
  emptyTree,
  firstParent,
  mergeBase,
  type Repository,
  resolveCommit,
} from "../helpers/git/repository.ts";
import { git } from "../helpers/git/run.ts";
import { remarkOn } from "./patch.ts";

const UNCOMMITTED = {
  worktree: { title: "Uncommitted changes", head: "worktree" },
  staged: { title: "Staged changes", head: "index" },
};
export const GIVE_A_SOURCE = "Give worktree, staged, a commit, FROM...TO or a pull request URL.";
const RECENT_COMMITS = 8;

export async function readGitSource(repository: Repository, source: string): Promise<Change> {
  if (source === "worktree" || source === "staged") return readUncommitted(repository, source);
  const range = /^(.*?)(\.{2,3})(.*)$/.exec(source);
  if (!range) return readCommit(repository, source);

  const [, fromName, dots, toName] = range;
  const from = await commitNamed(repository, fromName || "HEAD");
  const head = await commitNamed(repository, toName || "HEAD");
  const base = dots === ".." ? from : await mergeBase(repository, from, head);
  if (base === undefined) {
    throw new UserError(
      `The two ends of ${source} have no common ancestor here.`,
      "In a shallow clone run `git fetch --unshallow`; otherwise compare them with two dots.",
    );
  }
  const [content, branch] = await Promise.all([
    readFiles(repository, { base, head }),
    branchNamed(repository, toName || "HEAD"),
  ]);
  const lineage = `${source} ${base}`;
  return { kind: "range", source, lineage, title: source, base, head, ...content, branch };
}

export async function recentCommits(repository: Repository): Promise<Commit[]> {
  const head = await resolveCommit(repository, "HEAD");
  if (head === undefined) return [];
  const log = await git(repository, ["log", "-z", `-${RECENT_COMMITS}`, "--format=%h %s", head]);
  return [...log.matchAll(/(\w+) ([^\0]*)\0/g)].map(([, id = "", subject = ""]) => ({
    id,
    subject,
  }));
}

interface Commit {
  id: string;
  subject: string;
}

async function readUncommitted(
  repository: Repository,
  kind: keyof typeof UNCOMMITTED,
): Promise<Change> {
  const { title, head } = UNCOMMITTED[kind];
  const base = (await resolveCommit(repository, "HEAD")) ?? emptyTree(repository);
  const [content, branch] = await Promise.all([
    readFiles(repository, { base, head }),
    branchNamed(repository, "HEAD"),
  ]);
  return { kind, source: kind, lineage: `uncommitted ${base}`, title, base, ...content, branch };
}

async function readCommit(repository: Repository, name: string): Promise<Change> {
  const head = await commitNamed(repository, name);
  const base = await firstParent(repository, head);
  const [message, content] = await Promise.all([
    git(repository, ["log", "-1", "--format=%s%x00%b", head, "--"]),
    readFiles(repository, { base, head }),
  ]);
  const [title = "", body = ""] = message.split("\0");
  return { kind: "commit", title, description: body.trim(), base, head, ...content };
}

async function commitNamed(repository: Repository, name: string): Promise<string> {
  const id = await resolveCommit(repository, name);
  if (id !== undefined) return id;
  throw new UserError(`"${name}" is not a commit of this repository.`, GIVE_A_SOURCE);
}

/** `HEAD`, `topic` and `origin/topic` can all mean `topic`. Empty for what is no branch. */
async function branchNamed(repository: Repository, name: string): Promise<string> {
  if (name.startsWith("-")) return "";
  const args = name === "HEAD" ? ["symbolic-ref", "-q"] : ["rev-parse", "--symbolic-full-name"];
  const ref = await git(repository, [...args, name], { answers: [1] });
  return /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/.exec(ref)?.[1] ?? "";
}

export async function readFiles(
  repository: Repository,
  comparison: Comparison,
): Promise<Pick<Change, "files" | "warning">> {
  const { files, nestedRepositories: nested } = await readPatches(repository, comparison);
  return {
    files: files.map(toChangedFile),
    ...(nested.length > 0 && { warning: `Nested repositories are left out: ${nested.join(", ")}` }),
  };
}

function toChangedFile(change: FilePatch): ChangedFile {
  const { path, oldPath, status, patch, binary, oldMode, newMode, oldId } = change;
  const staysFile = oldMode.startsWith("100") && newMode.startsWith("100");
  return {
    path,
    oldPath,
    status: status === "unmerged" ? "modified" : status,
    remark: remarkOn(change),
    oldBlob: staysFile && !binary ? oldId : undefined,
    patch,
    size: measure(patch),
  };
}
