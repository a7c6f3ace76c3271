// What the gate keeps on this machine from one run on a branch to the next.

import { join } from "node:path";
import { explain, UserError } from "@pugi/toolkit/errors";
import { readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import type { Setup } from "../change/setup.ts";
import type { Target } from "../change/target.ts";
import type { GateArgs } from "../config/flags.ts";
import { summariseFixed } from "../findings/life.ts";
import { digest } from "../findings/location.ts";
import { remember } from "../findings/memory.ts";
import { isCi } from "../forge/ci.ts";
import { type Branch, openBranch } from "../helpers/findings/branch.ts";
import { dismissalsAfter, readDismissalEvents } from "../helpers/findings/dismissals.ts";
import { writeLatestFindings } from "../helpers/findings/latest.ts";
import { git, type GitContext } from "../helpers/git/run.ts";
import { type Earlier, memorySchema, NO_MEMORY } from "../record/memory.ts";
import { toSharedFinding } from "../report/json.ts";
import type { Report } from "../report/report.ts";
import { readBranchFindings, updateBranchFindings } from "../store/branch-findings.ts";
import { journalDismissals } from "../store/journal.ts";

export interface BranchState {
  earlier: Earlier;
  save(report: Report): Promise<void>;
}

const FORMAT = { version: 1, schema: memorySchema };

export async function openBranchState(setup: Setup, args: GateArgs): Promise<BranchState> {
  const { repository, target } = setup;
  // A CI job checks out no branch, and its head is named after its pull request.
  const branch = await openBranch(repository, isCi() ? target.headName : undefined);
  // A pre-push hook gives the id of a commit, which may be that of a branch that is not checked out.
  const tips = args.operands.length > 0 ? await branchesAt(repository, target.head) : [];
  const tip = tips.includes(branch.name) ? "HEAD" : tips[0];
  const branches = [branch];
  if (tip !== undefined && tip !== "HEAD") branches.unshift(await openBranch(repository, tip));
  const path = join(branch.folder, `memory-${comparisonKey(target, args, branch, tip)}.json`);
  const [memory = NO_MEMORY, elsewhere, dismissed] = await Promise.all([
    readRecord(path, FORMAT),
    // Offline no reviewer could see it fixed, so a borrowed finding would stop a hook for good.
    args.flags.offline ? [] : Promise.all(branches.map(readBranchFindings)),
    isCi() ? { dismissals: [], notes: [] } : readDismissals(setup, branches, args),
  ]);

  async function save(report: Report): Promise<void> {
    const next = remember(report);
    await writeRecord(path, FORMAT, next);
    await updateBranchFindings(branch, next.findings);
    const { run, verdict, findings, closed } = report;
    // A pre-commit hook's quiet offline run must not hide what reviewers found on the branch.
    if (run.offline && findings.length + closed.length === 0) return;
    await writeLatestFindings(branch, {
      run: run.id,
      time: run.time,
      verdict,
      findings: findings.map((finding) => toSharedFinding(finding, report)),
      fixed: closed.filter(({ fixed }) => !fixed?.isOnBase).map(summariseFixed),
    });
  }
  return { earlier: { memory, elsewhere: elsewhere.flat(), gaps: [], ...dismissed }, save };
}

/** What is staged is another change than the whole branch, and what one lacks is not thereby fixed. */
function comparisonKey(
  target: Target,
  { flags, operands }: GateArgs,
  branch: Branch,
  tip = target.headName,
): string {
  const followsBranch = branch.name !== "HEAD" && !flags.staged && flags.commit === undefined;
  const ends = operands.length > 0 ? [target.baseName, tip] : [];
  return digest([flags.staged, flags.base, ends, followsBranch || target.base]);
}

async function branchesAt(repository: GitContext, commit: string): Promise<string[]> {
  const args = [
    "for-each-ref",
    "--format=%(refname:lstrip=2)",
    "--points-at",
    commit,
    "refs/heads",
  ];
  return (await git(repository, args)).split("\n").filter(Boolean);
}

/** Other plugins record dismissals too. None counts until it is in the journal. */
async function readDismissals(
  { repository, options }: Setup,
  branches: Branch[],
  { flags }: GateArgs,
): Promise<Pick<Earlier, "dismissals" | "notes">> {
  const events = (await Promise.all(branches.map(readDismissalEvents))).flat();
  try {
    if (!flags["dry-run"]) await journalDismissals(repository, options.overrideLogFile, events);
    return { dismissals: dismissalsAfter(events), notes: [] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const note = `No dismissal counts, because they could not be recorded. ${explain(error)}`;
    return { dismissals: [], notes: [note] };
  }
}
