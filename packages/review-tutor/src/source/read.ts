import { UserError } from "@pugi/toolkit/errors";
import type { Change } from "../change/input.ts";
import { readGitSource } from "./git.ts";
import type { Workspace } from "./workspace.ts";

export async function readSource(workspace: Workspace, typed: string): Promise<Change> {
  const source = typed.trim();
  if (/^(https?:\/\/|github\.com\/)/i.test(source)) {
    const { readPullRequest } = await import("./pull-request.ts");
    return readPullRequest(workspace, source);
  }
  if (!workspace.repository) {
    throw new UserError(
      `${workspace.root} is not in a git repository.`,
      "Start in one, give a pull request URL, or start with --choose and paste the code.",
    );
  }
  return readGitSource(workspace.repository, source);
}
