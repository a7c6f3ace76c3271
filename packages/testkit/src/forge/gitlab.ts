import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { answerGitLab, BOT, type GitLabReply, type GitLabRequest } from "./gitlab-rest.ts";
import type { FakeForge, FakeJob, FakePullRequest, Trigger } from "./pull-request.ts";

export interface MergeRequestSettings {
  /** May answer first, to stage an outage. */
  intercept?: (request: GitLabRequest) => GitLabReply | undefined;
}

const TOKEN = "project-access-token";

/** One merge request of acme/shop, on a self-hosted GitLab on loopback. */
export async function hostOnGitLab(
  pullRequest: FakePullRequest,
  { intercept }: MergeRequestSettings = {},
): Promise<FakeForge & { requests: GitLabRequest[] }> {
  const requests: GitLabRequest[] = [];
  const faults: string[] = [];

  async function answer(incoming: IncomingMessage): Promise<GitLabReply> {
    const { method = "GET", url = "", headers } = incoming;
    const { pathname, searchParams: search } = new URL(url, origin);
    const body = JSON.parse((await text(incoming)) || "{}") as GitLabRequest["body"];
    const request = { method, path: pathname.replace(/^\/api\/v4\//, ""), search, body };
    requests.push(request);
    const staged = intercept?.(request);
    if (staged) return staged;

    const page = `${origin}/acme/shop/-/merge_requests/${pullRequest.number}`;
    const reply =
      headers["private-token"] === TOKEN
        ? (answerGitLab(request, pullRequest, page) ?? { status: 404, body: { message: "404" } })
        : { status: 401, body: { message: "401 Unauthorized" } };
    // A 404 is the only way to learn that someone is no member, or that a reaction is there.
    const isRefused = (reply.status ?? 200) >= 400 && !/\/members\/|emoji$/.test(request.path);
    if (isRefused) faults.push(`${method} ${request.path}: ${JSON.stringify(reply.body)}`);
    return reply;
  }

  const server = createServer((incoming, response) => {
    void answer(incoming).then(({ status = 200, headers, body }) => {
      response.writeHead(status, { "content-type": "application/json", ...headers });
      response.end(JSON.stringify(body));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  /** A fork's pipeline is detached. The others are for merged results, where HEAD is a merge. */
  function trigger({ name = "gate", kind = "push" }: Trigger = {}): FakeJob {
    const { head, base, number, repository } = pullRequest;
    const isFork = kind === "fork";
    const commit = isFork ? head : pullRequest.testMerge(`refs/merge-requests/${number}/merge`);
    const types = { push: "merged_result", queue: "merge_train", fork: "detached" };
    const env = {
      CI: "true",
      GITLAB_CI: "true",
      GITLAB_TOKEN: isFork ? "" : TOKEN,
      GITLAB_USER_LOGIN: isFork ? "stranger" : "author",
      CI_API_V4_URL: `${origin}/api/v4`,
      CI_COMMIT_SHA: commit,
      CI_JOB_NAME: name,
      CI_JOB_URL: `${origin}/acme/shop/-/jobs/4711`,
      CI_PROJECT_ID: isFork ? "43" : "42",
      CI_PROJECT_PATH: isFork ? "stranger/shop" : "acme/shop",
      CI_SERVER_URL: origin,
      CI_MERGE_REQUEST_DESCRIPTION: pullRequest.description,
      CI_MERGE_REQUEST_DIFF_BASE_SHA: repository.git("merge-base", base, head),
      CI_MERGE_REQUEST_EVENT_TYPE: types[kind],
      CI_MERGE_REQUEST_IID: String(number),
      CI_MERGE_REQUEST_PROJECT_ID: "42",
      CI_MERGE_REQUEST_PROJECT_PATH: "acme/shop",
      CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: isFork ? "" : head,
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
      CI_MERGE_REQUEST_TARGET_BRANCH_SHA: isFork ? "" : base,
      CI_MERGE_REQUEST_TITLE: pullRequest.title,
    };
    return { env, checkOut: () => pullRequest.checkOut(commit) };
  }

  async function close(): Promise<void> {
    server.close().closeAllConnections();
    await once(server, "close");
  }

  return { pullRequest, bot: BOT, trigger, faults, requests, [Symbol.asyncDispose]: close };
}
