import type { GitContext } from "../helpers/git/run.ts";
import type { Forge } from "./contract/forge.ts";
import { findRemote } from "./contract/remote.ts";
import { actionsLog, isActions } from "./github/actions.ts";
import { updateComment } from "./github/comment.ts";
import { pastReviewsOn } from "./github/past-reviews.ts";

export async function openForge(context: GitContext): Promise<Forge> {
  const remote = await findRemote(context);
  const url = remote && `https://${remote.host}/${remote.owner}/${remote.name}`;
  // gh is never pointed at a host that the user has not set it up for.
  const isGitHub = remote && ["github.com", process.env.GH_HOST].includes(remote.host);
  return {
    url,
    link: ({ commit, pr }) =>
      url && (isGitHub && pr !== undefined ? `${url}/pull/${pr}` : `${url}/commit/${commit}`),
    pastReviews: isGitHub ? pastReviewsOn(context, remote) : undefined,
    updateComment: (markdown) => updateComment(context, markdown),
    jobLog: isActions() ? actionsLog : undefined,
  };
}
