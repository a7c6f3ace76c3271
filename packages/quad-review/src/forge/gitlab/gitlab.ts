import type { GitContext } from "../../helpers/git/run.ts";
import type { Forge, Remote } from "../contract/forge.ts";
import { CannotComment } from "../contract/pull-request.ts";
import type { GitLab } from "./api.ts";
import { isGitLabJob, ofMergeRequest, readJob } from "./job.ts";
import { pipelineJob } from "./workflow.ts";

const PUBLIC_SERVER = "https://gitlab.com";

export function isGitLab({ server }: Remote): boolean {
  return server === PUBLIC_SERVER || isSameHost(server, tokenServer());
}

export function openGitLab(context: GitContext, remote?: Remote): Forge {
  const { CI_SERVER_URL, CI_PROJECT_PATH, CI_API_V4_URL } = process.env;
  const known = remote && isGitLab(remote) ? remote : undefined;
  const server = CI_SERVER_URL || serverOf(known);
  const path = ofMergeRequest("PROJECT_PATH") ?? CI_PROJECT_PATH ?? known?.path;
  const url = path && `${server}/${path}`;
  const api = CI_API_V4_URL || `${server}/api/v4`;
  const project = encodeURIComponent(ofMergeRequest("PROJECT_ID") ?? path ?? "");
  return {
    url,
    link: ({ commit }) => url && `${url}/-/commit/${commit}`,
    job: isGitLabJob() ? readJob() : undefined,
    workflow: pipelineJob,
    async openPullRequest() {
      const gitlab: GitLab = { api, project, token: tokenFor(api), signal: context.signal };
      return (await import("./merge-request.ts")).openMergeRequest(gitlab, context);
    },
  };
}

/** An SSH remote does not tell the scheme or the port of its server's API. */
function serverOf(remote?: Remote): string {
  return remote?.server === PUBLIC_SERVER ? PUBLIC_SERVER : tokenServer();
}

/** The server that GITLAB_TOKEN is for. */
function tokenServer(): string {
  const { GITLAB_HOST, CI_API_V4_URL, CI_SERVER_URL } = process.env;
  const server = GITLAB_HOST || CI_API_V4_URL?.replace(/\/api\/v4$/, "") || CI_SERVER_URL;
  if (!server) return PUBLIC_SERVER;
  return (server.includes("://") ? server : `https://${server}`).replace(/\/$/, "");
}

function isSameHost(one: string, other: string): boolean {
  return URL.parse(one)?.hostname === URL.parse(other)?.hostname;
}

function tokenFor(api: string): string {
  const token = process.env.GITLAB_TOKEN?.trim();
  if (token && isSameHost(api, tokenServer())) return token;
  throw new CannotComment(
    `There is no token for ${URL.parse(api)?.host ?? api}, and a job's own token cannot comment.`,
    "Set GITLAB_TOKEN to an access token with the scope `api`, and GITLAB_HOST to no other server.",
  );
}
