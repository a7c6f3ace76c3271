import { UserError } from "@pugi/toolkit/errors";
import type { JobHead } from "../forge/contract/forge.ts";
import { type Repository, resolveCommit, resolveCommits } from "../helpers/git/repository.ts";

const FULL_ID = /^[0-9a-f]{40,}$/;

/** The id of a commit that the user named. */
export async function requiredCommit(repository: Repository, name: string): Promise<string> {
  const id = await resolveCommit(repository, name);
  if (id === undefined) throw missingCommit(repository, name);
  return id;
}

/** Git would take a tag called `main` for that branch, and a tag on the work hides all of it. */
export async function resolveBase(
  repository: Repository,
  name: string,
): Promise<string | undefined> {
  const branches = FULL_ID.test(name) ? [] : [`refs/heads/${name}`, `refs/remotes/${name}`];
  return (await resolveCommits(repository, [...branches, name])).find(Boolean);
}

export function missingCommit(repository: Repository, name: string): UserError {
  return new UserError(
    `"${name}" names no commit in this repository.`,
    `Check the spelling, or run ${fetchCommand(repository, name)}.`,
  );
}

export function missingHead(repository: Repository, { commit, ref }: JobHead): UserError {
  const depth = repository.isShallow ? " --unshallow" : "";
  return new UserError(
    `This job is about commit ${commit}, which the checkout does not have.`,
    `Run \`git fetch${depth} origin ${ref}\` first. That runs none of its code.`,
  );
}

export function fetchCommand(repository: Repository, name: string): string {
  // A clone of one branch fetches no other unless it is given the refspec.
  const branch = /^origin\/([\w./-]+)$/.exec(name)?.[1];
  const depth = repository.isShallow ? " --unshallow" : "";
  const refspec = branch === undefined ? "" : ` ${branch}:refs/remotes/origin/${branch}`;
  return `\`git fetch${depth} origin${refspec}\``;
}
