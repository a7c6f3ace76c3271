import { UserError } from "@pugi/toolkit/errors";
import type { Change } from "../change/input.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { readGitSource } from "./git.ts";

/** Where the tutor was started. Pull requests and pastes need no repository. */
export interface SourceContext {
  root: string;
  repository?: Repository;
  signal: AbortSignal;
}

export async function readSource(sources: SourceContext, typed: string): Promise<Change> {
  const source = typed.trim();
  if (/^(https?:\/\/|github\.com\/)/i.test(source)) {
    // Only a pull request needs execa, which would slow every launch.
    const { readPullRequest } = await import("./pull-request.ts");
    return readPullRequest(sources, source);
  }
  if (!sources.repository) {
    throw new UserError(
      `${sources.root} is not in a git repository.`,
      "Start in one, give a pull request URL, or start with --choose and paste the code.",
    );
  }
  return readGitSource(sources.repository, source);
}
