import { UserError } from "@pugi/toolkit/errors";
import { HeadMarks } from "../baseline/head-marks.ts";
import type { FileDiff } from "../changes/file.ts";
import { readDiff } from "../changes/read.ts";
import { findDefaultBase } from "../helpers/git/default-base.ts";
import {
  emptyTree,
  firstParent,
  mergeBase,
  type Repository,
  resolveCommit,
} from "../helpers/git/repository.ts";
import { type Scope, SCOPES } from "./scope.ts";
import type { Source } from "./source.ts";
import { againstWorkingFiles } from "./working-files.ts";

interface NamedCommit {
  name: string;
  id: string;
}

const SHORT_ID_LENGTH = 8;

/** The scopes that git compares by itself. */
export const COMMIT_SOURCES = { uncommitted, staged, branch, commit, range };

/** The unreviewed changes where no agent has run: HEAD, less what was reviewed on top of it. */
export async function headSource(
  repository: Repository,
  { paths }: Scope,
  folder: string,
): Promise<Source> {
  const head = await headOf(repository);
  const marks = new HeadMarks(repository, folder, head);
  const reviewed = await marks.baseline();
  let keeping: Promise<void> | undefined;
  const keep = (files: FileDiff[]): Promise<void> => (keeping ??= marks.keepContents(files));

  return {
    title: reviewed ? SCOPES.unreviewed : "since HEAD",
    ...againstWorkingFiles({ ...repository, env: reviewed?.env }, reviewed?.tree ?? head, paths),
    keep,
    async markReviewed(viewed) {
      await keep(viewed.map(({ file }) => file));
      await marks.add(viewed);
    },
  };
}

async function uncommitted(repository: Repository, { paths }: Scope): Promise<Source> {
  const base = await headOf(repository);
  return { title: SCOPES.uncommitted, ...againstWorkingFiles(repository, base, paths) };
}

async function staged(repository: Repository, { paths }: Scope): Promise<Source> {
  const base = await headOf(repository);
  return {
    title: SCOPES.staged,
    isLive: false,
    async read(options) {
      const untracked = { base: emptyTree(repository), head: "untracked", paths };
      const parts = await Promise.all([
        readDiff(repository, { base, head: "index", paths }, options),
        readDiff(repository, untracked, options && { opened: options.opened }),
      ]);
      return parts.flat();
    },
  };
}

async function branch(repository: Repository, { argument, paths }: Scope): Promise<Source> {
  const head = await findCommit(repository, "HEAD");
  const other = await (argument === undefined
    ? findDefaultBase(repository, head.id)
    : findCommit(repository, argument));
  if (!other) {
    throw new UserError("The branch that this one left was not found.", 'Name it: "branch REF".');
  }
  const base = await commonAncestor(repository, head, other);
  return {
    title: `since the merge base with ${other.name}`,
    commits: { base },
    ...againstWorkingFiles(repository, base, paths),
  };
}

async function commit(
  repository: Repository,
  { argument = "HEAD", paths }: Scope,
): Promise<Source> {
  const { id } = await findCommit(repository, argument);
  const base = await firstParent(repository, id);
  return {
    title: `in commit ${id.slice(0, SHORT_ID_LENGTH)}`,
    isLive: false,
    commits: { base, tip: id },
    read: (options) => readDiff(repository, { base, head: id, paths }, options),
  };
}

/** As in `git diff`: three dots start at the merge base, two at FROM, and an empty end is HEAD. */
async function range(repository: Repository, { argument = "", paths }: Scope): Promise<Source> {
  const [, start, dots, end] = /^(.*?)(\.{2,3})(.*)$/s.exec(argument) ?? [];
  const from = await findCommit(repository, start || "HEAD");
  const to = await findCommit(repository, end || "HEAD");
  const base = dots === "..." ? await commonAncestor(repository, from, to) : from.id;
  return {
    title: `in ${argument}`,
    isLive: false,
    commits: { base, tip: to.id },
    read: (options) => readDiff(repository, { base, head: to.id, paths }, options),
  };
}

async function headOf(repository: Repository): Promise<string> {
  return (await resolveCommit(repository, "HEAD")) ?? emptyTree(repository);
}

async function findCommit(repository: Repository, name: string): Promise<NamedCommit> {
  const id = await resolveCommit(repository, name);
  if (id !== undefined) return { name, id };
  throw new UserError(
    `There is no branch or commit named ${name}.`,
    "Name one that `git branch --all` or `git log` lists.",
  );
}

async function commonAncestor(
  repository: Repository,
  one: NamedCommit,
  other: NamedCommit,
): Promise<string> {
  const base = await mergeBase(repository, one.id, other.id);
  if (base !== undefined) return base;
  throw new UserError(
    `${one.name} and ${other.name} have no commit in common.`,
    repository.isShallow ? "Run `git fetch --unshallow`." : "Name the branch that this one left.",
  );
}
