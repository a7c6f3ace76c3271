import { UsageError, UserError } from "@pugi/toolkit/errors";
import type { GateArgs } from "../config/flags.ts";
import { isCi } from "../forge/ci.ts";
import type { CiJob, JobChange } from "../forge/contract/forge.ts";
import type { Comparison } from "../helpers/git/comparison.ts";
import { findDefaultBase } from "../helpers/git/default-base.ts";
import {
  emptyTree,
  firstParent,
  mergeBase,
  type Repository,
  resolveCommit,
} from "../helpers/git/repository.ts";
import {
  fetchCommand,
  missingCommit,
  missingHead,
  requiredCommit,
  resolveBase,
} from "./named-commit.ts";

/** What is under review, pinned to ids. */
export interface Target extends Comparison {
  /** How the base was found, for people: `merge base with origin/main`. */
  baseName: string;
  headName: string;
  /** The newest commit of the change. A repository without commits has none. */
  headCommit?: string;
}

export type TargetArgs = Pick<GateArgs, "flags" | "operands">;

interface Named {
  name: string;
  id: string;
}

const UNSHALLOW =
  "Run `git fetch --unshallow origin` (in GitHub Actions, check out with `fetch-depth: 0`).";

export async function resolveTarget(
  repository: Repository,
  { flags, operands }: TargetArgs,
  diffBaseRef: string | undefined,
  job?: CiJob,
): Promise<Target> {
  const ways = [...operands, flags.commit, flags.base ?? flags.staged];
  if (ways.filter((way) => way !== undefined).length > 1) {
    throw new UsageError(
      "The arguments name more than one change.",
      "Give a range, or --commit, or --base and --staged.",
    );
  }
  const [range] = operands;
  if (range !== undefined) return rangeTarget(repository, range);
  if (flags.commit !== undefined) return commitTarget(repository, flags.commit);
  const isOffline = (flags.offline === true && !flags.comment) || flags["dry-run"] === true;
  const ofJob = isCi() && !flags.staged ? await job?.change(isOffline) : undefined;
  return checkoutTarget(repository, flags, diffBaseRef, ofJob);
}

async function rangeTarget(repository: Repository, range: string): Promise<Target> {
  // A lone "main" could mean that commit or the work since it, and the wrong guess would pass.
  if (!range.includes("..")) {
    throw new UsageError(
      `"${range}" is neither a command nor a range of the form FROM...TO.`,
      "Use --base REF for the work since a ref, or --commit REV for one commit; --help lists the commands.",
    );
  }
  const [from, to, ...surplus] = range.split("...");
  if (to === undefined || surplus.length > 0) {
    throw new UsageError(
      `"${range}" is not a range of the form FROM...TO.`,
      "Use three dots: two would show newer work on FROM as removed.",
    );
  }
  const [base, head] = await Promise.all([
    requiredBase(repository, [from || "HEAD"]),
    required(repository, to || "HEAD"),
  ]);
  const fork = await forkPoint(repository, base, head);
  return { ...fork, head: head.id, headName: head.name, headCommit: head.id };
}

async function commitTarget(repository: Repository, name: string): Promise<Target> {
  const { id } = await required(repository, name);
  const base = await firstParent(repository, id);
  const baseName = base === emptyTree(repository) ? "empty tree" : `parent of ${name}`;
  return { base, baseName, head: id, headName: name, headCommit: id };
}

async function checkoutTarget(
  repository: Repository,
  flags: TargetArgs["flags"],
  diffBaseRef: string | undefined,
  ofJob?: JobChange,
): Promise<Target> {
  const named = namedBases(flags, diffBaseRef, ofJob?.bases);
  const tip = ofJob?.head?.commit ?? "HEAD";
  const headCommit = await resolveCommit(repository, tip);
  if (ofJob?.head && headCommit === undefined) throw missingHead(repository, ofJob.head);
  const namedBase = named.length > 0 ? await requiredBase(repository, named) : undefined;

  const head = { ...checkoutHead(flags, headCommit, ofJob), headCommit };
  if (headCommit === undefined) {
    return { base: emptyTree(repository), baseName: "empty tree", ...head };
  }
  if (flags.staged && named.length === 0) return { base: headCommit, baseName: "HEAD", ...head };
  const base = namedBase ?? (await findDefaultBase(repository, headCommit));
  if (!base) {
    throw new UserError(
      "There is no base to compare with: this clone has neither main, master nor the remote's default branch.",
      `Name one with --base REF, or run ${fetchCommand(repository, "origin/main")}.`,
    );
  }
  return { ...(await forkPoint(repository, base, { name: "HEAD", id: headCommit })), ...head };
}

function namedBases(
  flags: TargetArgs["flags"],
  diffBaseRef?: string,
  fromCi: string[] = [],
): string[] {
  if (flags.base !== undefined) return [flags.base];
  if (flags.staged) return [];
  if (fromCi.length > 0) return fromCi;
  return diffBaseRef === undefined ? [] : [diffBaseRef];
}

function checkoutHead(
  flags: TargetArgs["flags"],
  commit?: string,
  ofJob?: JobChange,
): Pick<Target, "head" | "headName"> {
  if (flags.staged) return { head: "index", headName: "staged changes" };
  if (isCi() && commit !== undefined) {
    return { head: commit, headName: ofJob?.head?.name ?? "HEAD" };
  }
  return { head: "worktree", headName: "working tree" };
}

async function forkPoint(
  repository: Repository,
  base: Named,
  head: Named,
): Promise<Pick<Target, "base" | "baseName">> {
  const id = base.id === head.id ? base.id : await mergeBase(repository, base.id, head.id);
  if (id !== undefined) return { base: id, baseName: `merge base with ${base.name}` };
  const pair = `${base.name} and ${head.name}`;
  throw repository.isShallow
    ? new UserError(`This clone is too shallow to hold the merge base of ${pair}.`, UNSHALLOW)
    : new UserError(`${pair} share no history.`, "Name another base with --base REF.");
}

async function required(repository: Repository, name: string): Promise<Named> {
  return { name, id: await requiredCommit(repository, name) };
}

/** The first of these names that means a commit. */
async function requiredBase(repository: Repository, names: string[]): Promise<Named> {
  for (const name of names) {
    const id = await resolveBase(repository, name);
    if (id !== undefined) return { name, id };
  }
  throw missingCommit(repository, names[0] ?? "");
}
