import type { GitContext } from "../helpers/git/run.ts";
import type { Forge, Remote } from "./contract/forge.ts";
import { CannotComment } from "./contract/pull-request.ts";
import { isGitHub, openGitHub } from "./github/github.ts";
import { isGitHubJob } from "./github/job.ts";
import { actionsWorkflow } from "./github/workflow.ts";
import { isGitLab, openGitLab } from "./gitlab/gitlab.ts";
import { isGitLabJob } from "./gitlab/job.ts";
import { findRemotes } from "./remote.ts";

/** The forge whose CI runs us, or else the one that the repository's remote is on. */
export async function openForge(context: GitContext): Promise<Forge> {
  const remotes = await findRemotes(context);
  if (isGitHubJob()) return openGitHub(context, remotes.at(-1));
  if (isGitLabJob()) return openGitLab(context, remotes.at(-1));
  for (const remote of remotes) {
    if (isGitLab(remote)) return openGitLab(context, remote);
    if (await isGitHub(remote)) return openGitHub(context, remote);
  }
  return unknownForge(remotes.at(-1));
}

/** No request, and so no token, goes to a server that the user has not named as a forge. */
function unknownForge(remote?: Remote): Forge {
  const url = remote?.server.includes(".") ? `${remote.server}/${remote.path}` : undefined;
  function refuse(): never {
    throw new CannotComment(
      `${remote?.server ?? "The remote of this repository"} is not known to be GitHub or GitLab.`,
      "For a server of your own, set GH_HOST or GITLAB_HOST to its name.",
    );
  }
  return {
    url,
    link: ({ commit }) => url && `${url}/commit/${commit}`,
    // Its user expects past reviews, and should hear why there are none.
    pastReviews: remote?.server.includes("github")
      ? { pullRequestsOn: refuse, comments: refuse }
      : undefined,
    workflow: actionsWorkflow,
    openPullRequest: refuse,
  };
}
