// Generated copy of packages/helpers/src/git/default-base.ts. Edit that file and run `pnpm sync`.
import { git, type GitContext } from "./run.ts";

export interface Base {
  /** As people write it: `origin/main`. */
  name: string;
  id: string;
}

interface Branch extends Base {
  ref: string;
  /** The ref that it points to, as `origin/HEAD` does. */
  target: string;
  isCheckedOut: boolean;
}

/** Any other remote may be a colleague's, or a place to deploy to, and hold the work itself. */
const SHARED_REMOTES = ["origin", "upstream"];
const MAIN_BRANCHES = ["main", "master", "develop", "trunk"];
/** Work leaves these too, but one of them can also be the work itself. */
const SIDE_BRANCHES = ["dev", "next", "stable", "release-*", "release/*", "releases/*"];
/** Each costs a walk through the history, so only the newest count. */
const MAX_SIDE_BRANCHES = 6;

/**
 * The main branch that the commit `head` left most recently. Local branches count only where no
 * remote has one, since their unpushed commits would go out with the work.
 */
export async function findDefaultBase(
  context: GitContext,
  head: string,
): Promise<Base | undefined> {
  const candidates = await mainBranches(context);
  const distinct = candidates.filter(
    ({ id }, index) => candidates.findIndex((other) => other.id === id) === index,
  );
  const [first] = distinct;
  if (distinct.length <= 1) return first;

  const measured = await Promise.all(
    distinct.map(async (base) => ({ base, ahead: await countAhead(context, base.id, head) })),
  );
  for (const { base } of measured.toSorted((a, b) => a.ahead - b.ahead)) {
    if (base === first || !(await hasMerged(context, base.id, head))) return base;
  }
  return first;
}

/** The most likely first. They are found by their full names, so a tag called `main` is none. */
async function mainBranches(context: GitContext): Promise<Base[]> {
  const names = ["HEAD", ...MAIN_BRANCHES];
  const patterns = [...names, ...SIDE_BRANCHES].flatMap((name) => [
    `refs/remotes/*/${name}`,
    `refs/heads/${name}`,
  ]);
  const format = "--format=%(refname) %(objectname) %(symref) %(HEAD)";
  const lines = (
    await git(context, ["for-each-ref", "--sort=-committerdate", format, ...patterns])
  ).split("\n");
  const branches = new Map(lines.map(parseBranch).map((branch) => [branch.ref, branch]));

  const allRemotes = [...branches.keys()]
    .toSorted()
    .flatMap((ref) => /^refs\/remotes\/([^/]+)/.exec(ref)?.[1] ?? []);
  const shared = SHARED_REMOTES.filter((remote) => allRemotes.includes(remote));
  const remoteBranches: Branch[] = [];
  for (const remote of shared.length > 0 ? shared : new Set(allRemotes)) {
    for (const name of names) {
      const branch = branches.get(`refs/remotes/${remote}/${name}`);
      if (!branch) continue;
      // In a clone of one branch, origin/HEAD is that branch, whatever the remote's default is.
      const isUnusual = name === "HEAD" && !branches.has(branch.target);
      if (!isUnusual || (await fetchesAllBranches(context, remote))) remoteBranches.push(branch);
    }
  }
  const local = MAIN_BRANCHES.flatMap((name) => branches.get(`refs/heads/${name}`) ?? []);
  const found = remoteBranches.length > 0 ? remoteBranches : local;
  // Work on develop itself has left the default branch, unless develop is the default.
  const isOnDevelop = branches.get("refs/heads/develop")?.isCheckedOut;
  const others = found.filter(({ ref }) => !ref.endsWith("/develop"));
  const main = isOnDevelop && others.length > 0 ? others : found;
  return main.length > 0 ? [...main, ...sideBranches([...branches.values()])] : [];
}

function sideBranches(branches: Branch[]): Branch[] {
  const own = branches.find(({ isCheckedOut }) => isCheckedOut)?.name;
  const sides = branches.filter(({ ref }) => {
    const [, remote = "", name = ""] = /^refs\/remotes\/([^/]+)\/(.+)/.exec(ref) ?? [];
    return SHARED_REMOTES.includes(remote) && !["HEAD", own, ...MAIN_BRANCHES].includes(name);
  });
  return sides.slice(0, MAX_SIDE_BRANCHES);
}

function parseBranch(line: string): Branch {
  const [ref = "", id = "", target = "", mark] = line.split(" ");
  return {
    ref,
    id,
    target,
    isCheckedOut: mark === "*",
    name: (target || ref).replace(/^refs\/\w+\//, ""),
  };
}

async function fetchesAllBranches(context: GitContext, remote: string): Promise<boolean> {
  const args = ["config", "--get-all", `remote.${remote}.fetch`];
  return (await git(context, args, { answers: [1] })).includes("*");
}

async function countAhead(context: GitContext, base: string, head: string): Promise<number> {
  return Number(await git(context, ["rev-list", "--count", head, `^${base}`, "--"]));
}

/** Whether the two meet only because some of the work was merged into `base`, as for staging. */
async function hasMerged(context: GitContext, base: string, head: string): Promise<boolean> {
  const [fork, line] = await Promise.all([
    git(context, ["merge-base", base, head], { answers: [1] }),
    git(context, ["rev-list", "--first-parent", "--parents", base, `^${head}`, "--"]),
  ]);
  const [, oldestParent = base] = line.trimEnd().split("\n").at(-1)?.split(" ") ?? [];
  return oldestParent !== fork.trim();
}
