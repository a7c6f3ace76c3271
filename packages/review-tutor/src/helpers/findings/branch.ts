// Generated copy of packages/helpers/src/findings/branch.ts. Edit that file and run `pnpm sync`.
import { hash } from "node:crypto";
import { realpathSync } from "node:fs";
import { pugiHome } from "@pugi/toolkit/storage/home";
import { branchName } from "../git/identity.ts";
import type { GitContext } from "../git/run.ts";

/** One branch of one working tree. Findings and dismissals belong to it. */
export interface Branch {
  repository: GitContext;
  name: string;
  /** Outside the checkout, so that no change can bring a dismissal along. */
  folder: string;
}

/** By default the branch that is checked out. */
export async function openBranch(repository: GitContext, named?: string): Promise<Branch> {
  const name = named ?? (await branchName(repository));
  const key = hash("sha256", `${realpathSync.native(repository.root)}\0${name}`).slice(0, 32);
  return { repository, name, folder: pugiHome("quad-review", "branches", key) };
}
