// Generated copy of packages/helpers/src/plans/progress.ts. Edit that file and run `pnpm sync`.
import { explain } from "@pugi/toolkit/errors";
import picomatch from "picomatch";
import { emptyTree, mergeBase, type Repository, resolveCommits } from "../git/repository.ts";
import { gitList } from "../git/run.ts";
import { type ActivePlan, type PlannedFile, readActivePlan } from "./active-plan.ts";

export interface PlannedChange {
  /** Every path that the change touches, both names of a rename included. */
  paths: string[];
  /** The commit that the change starts from. By default, HEAD. */
  base?: string;
  /** The commit that it ends at. Absent for a change that ends in the index or the work tree. */
  tip?: string;
}

export interface PlanProgress {
  plan: ActivePlan;
  /** Paths of the change that the plan does not mention. */
  unplanned: string[];
  /** Files of the plan that nothing has changed since the work began, in this change or another. */
  untouched: PlannedFile[];
}

const MAX_AGE_MS = 14 * 24 * 60 * 60 * 1000;

/** For a number or a date that is not known yet, as in `changelog/<PR>.rst` or `XXXX_add_users.sql`. */
const PLACEHOLDER = /<[^/>]+>|\{\w+\}|[XN]{3,}|YYYY[-_MDHSmds]*/g;

/**
 * Compares a change with the plan being implemented. `undefined` means that there is no such plan,
 * or that the change is other work. A plan that cannot be read is reported to `note`.
 */
export async function planProgress(
  repository: Repository,
  change: PlannedChange,
  note: (text: string) => void,
): Promise<PlanProgress | undefined> {
  const plan = await readActivePlan(repository.root).catch((error: unknown) => {
    note(`The plan being implemented was left out. ${explain(error)}`);
  });
  if (!plan || Date.now() - plan.time > MAX_AGE_MS) return undefined;

  const [base, tip] = await resolveCommits(repository, [
    change.base ?? "HEAD",
    change.tip ?? "HEAD",
  ]);
  const [beforeBase = [], beforeTip] = await Promise.all(
    [base, tip].map((commit) => committedSince(repository, plan, commit)),
  );
  if (!beforeTip || (change.tip !== undefined && tip === plan.commit)) return undefined;

  // Once some of the work is committed, only a change that carries it on belongs to the plan.
  const pending = untouchedBy(beforeBase, plan.files);
  const hasBegun = beforeBase.length > 0 && (pending.length < plan.files.length || !pending[0]);
  if (hasBegun && untouchedBy(change.paths, pending).length === pending.length) return undefined;

  const uncommitted = change.tip === undefined ? await uncommittedPaths(repository) : [];
  return {
    plan,
    unplanned: unplannedAmong(change.paths, plan),
    untouched: untouchedBy([...change.paths, ...beforeTip, ...uncommitted], plan.files),
  };
}

/** `undefined` for a commit that does not descend from the one at which the work began. */
async function committedSince(
  repository: Repository,
  { commit: start }: ActivePlan,
  commit: string | undefined,
): Promise<string[] | undefined> {
  if (commit === start) return [];
  if (commit === undefined) return undefined;
  if (start !== undefined) {
    const [found] = await resolveCommits(repository, [start]);
    if (!found || (await mergeBase(repository, found, commit)) !== start) return undefined;
  }
  const from = start ?? emptyTree(repository);
  return gitList(repository, ["diff-tree", "-r", "-z", "--name-only", from, commit]);
}

async function uncommittedPaths(repository: Repository): Promise<string[]> {
  const flags = ["--porcelain", "-z", "--no-renames", "--untracked-files=all"];
  return (await gitList(repository, ["status", ...flags])).map((entry) => entry.slice(3));
}

/** A plan that lists no files says nothing about which may change. */
function unplannedAmong(paths: string[], { files, mentioned }: ActivePlan): string[] {
  if (files.length === 0) return [];
  const matchers = [...files.map(({ path }) => path), ...mentioned].map(matcherOf);
  return paths.filter((path) => !matchers.some((matches) => matches(path.normalize())));
}

function untouchedBy(paths: string[], files: PlannedFile[]): PlannedFile[] {
  const touched = paths.map((path) => path.normalize());
  return files.filter(({ path }) => !touched.some(matcherOf(path)));
}

/** Brackets and parentheses are no wildcards, since they are common in the names of routes. */
function matcherOf(planned: string): (path: string) => boolean {
  const name = planned.normalize().replace(/\/$/, "").replace(PLACEHOLDER, "*");
  if (!name.includes("*")) return (path) => path === name || path.startsWith(`${name}/`);
  const matches = picomatch(name.replace(/[^\w*/.-]/g, "\\$&"), { dot: true });
  return (path) => matches(path);
}
