import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type GitHubHandler,
  type GitHubReply,
  type GitHubRequest,
  type GitHubSettings,
  startGitHub,
} from "../github.ts";
import { scratchFolder } from "../scratch.ts";
import { answerGraphql } from "./github-graphql.ts";
import { answerRest, describePullRequest } from "./github-rest.ts";
import { loadRestDescription } from "./github-schemas.ts";
import type { FakeForge, FakeJob, FakePullRequest, Trigger } from "./pull-request.ts";

export interface PullRequestSettings extends GitHubSettings {
  /** An Enterprise server. */
  host?: string;
  /** Whether the token has `contents: write`. */
  mayResolve?: boolean;
  /** May answer first, to stage an outage. */
  intercept?: GitHubHandler;
}

const BOT = "github-actions[bot]";
const TOKENS = { write: "job-token", read: "read-only-token" };
const description = loadRestDescription();

/** One pull request of acme/shop, on a GitHub that holds requests to its published schemas. */
export async function hostOnGitHub(
  pullRequest: FakePullRequest,
  settings: PullRequestSettings = {},
): Promise<FakeForge & { requests: GitHubRequest[] }> {
  const { host = "github.com", mayResolve = true, intercept } = settings;
  const [apiHost, prefix] = host === "github.com" ? ["api.github.com", ""] : [host, "/api/v3"];
  const url = `https://${host}/acme/shop/pull/${pullRequest.number}`;
  const recognise = await description;
  const faults: string[] = [];

  async function answer(request: GitHubRequest): Promise<GitHubReply | undefined> {
    const token = request.headers.authorization?.replace(/^\w+ /, "") ?? "";
    if (request.headers.host !== apiHost || !Object.values(TOKENS).includes(token)) {
      return { status: 401, body: { message: "Bad credentials" } };
    }
    const mayWrite = token === TOKENS.write;
    if (request.graphql) {
      const viewer = { login: BOT, mayResolve: mayResolve && mayWrite };
      return answerGraphql(request, pullRequest, url, viewer);
    }
    const call = recognise({ ...request, path: request.path.slice(prefix.length) });
    if (call?.parameters.owner !== "acme" || call.parameters.repo !== "shop") return undefined;
    if (request.method === "GET" || mayWrite) return answerRest(request, call, pullRequest, BOT);
    return { status: 403, body: { message: "Resource not accessible by integration" } };
  }

  const server = await startGitHub(async (request) => {
    const staged = await intercept?.(request);
    const reply = staged ?? (await answer(request));
    const body = JSON.stringify(reply?.body ?? "Not Found");
    const isRefused = !reply || (reply.status ?? 200) >= 400 || body.includes('"errors":');
    if (isRefused && !staged) faults.push(`${request.method} ${request.path}: ${body}`);
    return reply;
  }, settings);

  function trigger({ name = "gate", kind = "push" }: Trigger = {}): FakeJob {
    const commit = pullRequest.testMerge(`refs/pull/${pullRequest.number}/merge`);
    const { base, number } = pullRequest;
    const head_ref = `refs/heads/gh-readonly-queue/main/pr-${number}-${base}`;
    const from = kind === "fork" ? "stranger/shop" : undefined;
    const event =
      kind === "queue"
        ? { merge_group: { base_sha: base, head_sha: commit, head_ref } }
        : { pull_request: describePullRequest(pullRequest, from) };
    const folder = scratchFolder("runner");
    writeFileSync(join(folder, "event.json"), JSON.stringify(event));
    const env = {
      ...server.env,
      GH_TOKEN: kind === "fork" ? TOKENS.read : TOKENS.write,
      CI: "true",
      GITHUB_ACTIONS: "true",
      GITHUB_ACTOR: kind === "fork" ? "stranger" : "author",
      GITHUB_BASE_REF: kind === "queue" ? "" : "main",
      GITHUB_EVENT_NAME: kind === "queue" ? "merge_group" : "pull_request",
      GITHUB_EVENT_PATH: join(folder, "event.json"),
      GITHUB_JOB: name,
      GITHUB_REPOSITORY: "acme/shop",
      GITHUB_RUN_ID: "4711",
      GITHUB_SERVER_URL: `https://${host}`,
      GITHUB_STEP_SUMMARY: join(folder, "summary.md"),
      GITHUB_WORKFLOW: "quad-review",
    };
    return { env, checkOut: () => pullRequest.checkOut(commit) };
  }

  const { requests } = server;
  return {
    pullRequest,
    bot: BOT,
    trigger,
    faults,
    requests,
    [Symbol.asyncDispose]: () => server.close(),
  };
}
