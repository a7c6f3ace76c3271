import { UserError } from "@pugi/toolkit/errors";
import {
  emptyTree,
  mergeBase,
  type Repository,
  resolveCommit,
  resolveCommits,
} from "../helpers/git/repository.ts";
import { readDiff } from "./read.ts";
import { SCOPES } from "./scope.ts";
import type { Source } from "./source.ts";

const MAIN_BRANCHES = ["main", "master", "origin/HEAD"];

export async function headOf(repository: Repository): Promise<string> {
  return (await resolveCommit(repository, "HEAD")) ?? emptyTree(repository);
}

export async function stagedSource(repository: Repository): Promise<Source> {
  const base = await headOf(repository);
  return {
    title: SCOPES.staged,
    async read(options) {
      const untracked = { base: emptyTree(repository), head: "untracked" };
      const parts = await Promise.all([
        readDiff(repository, { base, head: "index" }, options),
        readDiff(repository, untracked, options && { opened: options.opened }),
      ]);
      return parts.flat();
    },
  };
}

export async function branchSource(repository: Repository, ref?: string): Promise<Source> {
  const names = ref === undefined ? MAIN_BRANCHES : [ref];
  const [head, ...commits] = await resolveCommits(repository, ["HEAD", ...names]);
  const index = commits.findIndex((commit) => commit !== undefined);
  const [name, commit] = [names[index], commits[index]];
  if (commit === undefined) {
    throw new UserError(
      `There is no branch or commit named ${names.join(" or ")}.`,
      "Name one that `git branch --all` lists.",
    );
  }
  const base = head && (await mergeBase(repository, head, commit));
  if (!base) {
    throw new UserError(
      `HEAD and ${name} have no commit in common.`,
      repository.isShallow ? "Run `git fetch --unshallow`." : "Name the branch that this one left.",
    );
  }
  return {
    title: `since the merge base with ${name}`,
    read: (options) => readDiff(repository, { base, head: "worktree" }, options),
  };
}
