import { UserError } from "@pugi/toolkit/errors";
import type { Change } from "../change/input.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { GIVE_A_SOURCE, readGitSource } from "./git.ts";

/** Where the tutor was started. Pull requests and pastes need no repository. */
export interface SourceContext {
  root: string;
  repository?: Repository;
  signal: AbortSignal;
}

/** Without its scheme, one is known by GitHub's host or by the path of a pull request. */
const WEB_ADDRESS =
  /^(https?:\/\/|(www\.)?github\.com\/|[\w-]+(\.[\w-]+)+\/[^/]+\/[^/]+\/pull\/\d)/i;

export async function readSource(sources: SourceContext, typed: string): Promise<Change> {
  const source = typed.trim();
  if (source === "") throw new UserError("No source was given.", GIVE_A_SOURCE);
  if (WEB_ADDRESS.test(source)) {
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
