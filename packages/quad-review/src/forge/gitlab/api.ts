import { messageOf, UserError } from "@pugi/toolkit/errors";
import { httpFetch } from "@pugi/toolkit/http";
import { truncate } from "@pugi/toolkit/text/format";

/** One project on one GitLab. */
export interface GitLab {
  /** Such as `https://gitlab.com/api/v4`. */
  api: string;
  /** Its id or its path, encoded for an address. */
  project: string;
  token: string;
  signal?: AbortSignal;
}

const TIMEOUT_MS = 30_000;
const MAX_PAGES = 50;
const MAX_ERROR_LENGTH = 300;

class GitLabError extends UserError {
  override name = "GitLabError";
  readonly status: number;

  constructor(status: number, body: string) {
    super(
      `GitLab answered ${status} (${truncate(body, MAX_ERROR_LENGTH)}).`,
      status === 429 || status >= 500
        ? "Run the job again."
        : "Check that GITLAB_TOKEN has not expired, and has the scope `api` and the role Developer.",
    );
    this.status = status;
  }
}

export async function request(
  gitlab: GitLab,
  method: "GET" | "POST" | "PUT",
  path: string,
  body?: object,
): Promise<unknown> {
  return (await send(gitlab, method, path, body)).json();
}

/** The items on all pages of a list. */
export async function list(gitlab: GitLab, path: string): Promise<unknown[]> {
  const pages: unknown[] = [];
  for (let page = 1; page <= MAX_PAGES; page++) {
    const response = await send(gitlab, "GET", `${path}?per_page=100&page=${page}`);
    pages.push(await response.json());
    const { headers } = response;
    const hasMore = headers.get("x-next-page") || headers.get("link")?.includes('rel="next"');
    if (!hasMore) return pages.flat();
  }
  throw new UserError(
    `The merge request has more than ${MAX_PAGES * 100} threads.`,
    "Open a new one for this branch.",
  );
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof GitLabError && statuses.includes(error.status);
}

export async function send(
  gitlab: GitLab,
  method: string,
  path: string,
  body?: object,
): Promise<Response> {
  const { api, token, signal } = gitlab;
  const response = await httpFetch(`${api}/${path}`, {
    method,
    headers: { "private-token": token, "content-type": "application/json" },
    body: JSON.stringify(body),
    // This header would follow a redirect to any other server.
    redirect: "manual",
    signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
  }).catch((error: unknown) => {
    signal?.throwIfAborted();
    const cause = error instanceof Error ? (error.cause ?? error) : error;
    const failed = `${api} could not be reached (${messageOf(cause)}).`;
    throw new UserError(failed, "Check the address and your connection.");
  });
  if (!response.ok) throw new GitLabError(response.status, await response.text());
  return response;
}
