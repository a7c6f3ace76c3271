import { homedir } from "node:os";
import { join } from "node:path";
import { readText } from "@pugi/toolkit/storage/files";
import type { GitContext } from "../../helpers/git/run.ts";
import type { Forge, Remote } from "../contract/forge.ts";
import type { GitHub } from "./api.ts";
import { isGitHubJob, readJob } from "./job.ts";
import { pastReviewsOn } from "./past-reviews.ts";
import { actionsWorkflow } from "./workflow.ts";

/** Whether this is github.com, or a server that gh has been set up for. */
export async function isGitHub({ server }: Remote): Promise<boolean> {
  const { GH_HOST, GH_CONFIG_DIR, XDG_CONFIG_HOME } = process.env;
  const { host } = new URL(server);
  if (host === "github.com" || host === GH_HOST) return true;
  const folder = GH_CONFIG_DIR || join(XDG_CONFIG_HOME || join(homedir(), ".config"), "gh");
  const hosts = await readText(join(folder, "hosts.yml")).catch(() => undefined);
  return hosts?.split(/\r?\n/).includes(`${host}:`) ?? false;
}

export async function openGitHub(context: GitContext, remote?: Remote): Promise<Forge> {
  const { server, path } = await locate(remote);
  const [owner = "", name = ""] = path.split("/");
  const { root, signal } = context;
  const github: GitHub = { root, signal, host: new URL(server).host, owner, name };
  const job = isGitHubJob() ? await readJob(github) : undefined;
  const url = path === "" ? undefined : `${server}/${path}`;
  return {
    url,
    link: ({ commit, pr }) =>
      url && `${url}/${pr === undefined ? `commit/${commit}` : `pull/${pr}`}`,
    pastReviews: remote && url ? pastReviewsOn(github) : undefined,
    job,
    workflow: actionsWorkflow,
    openPullRequest: async () => (await import("./pull-request.ts")).openPullRequest(github, job),
  };
}

/** A job's token is for the job's own server, wherever the checkout's remote points. */
async function locate(remote?: Remote): Promise<Remote> {
  const { GITHUB_SERVER_URL, GITHUB_REPOSITORY, GH_HOST } = process.env;
  const known = remote && (await isGitHub(remote)) ? remote : undefined;
  if (known && !isGitHubJob()) return known;
  return {
    server: GITHUB_SERVER_URL || (known?.server ?? `https://${GH_HOST || "github.com"}`),
    path: GITHUB_REPOSITORY || (known?.path ?? ""),
  };
}
