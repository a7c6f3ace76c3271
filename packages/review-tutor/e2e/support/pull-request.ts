import type { GitHubHandler } from "@pugi/testkit/github";

export const PULL_REQUEST = "https://github.com/acme/gateway/pull/7";
export const HEAD = "a".repeat(40);

interface Script {
  /** Absent when it is too large for the diff endpoint. */
  diff?: string;
  /** The pages of the list of files. */
  pages?: object[][];
  changedFiles?: number;
  body?: string;
  /** The head at each look. The last one stays. */
  heads?: string[];
}

export function pullRequest({
  diff,
  pages = [],
  changedFiles = 1,
  body = "",
  heads = [HEAD],
}: Script): GitHubHandler {
  let looks = 0;
  return ({ path, search, headers, graphql }) => {
    if (graphql) {
      const headRefOid = graphql.query.includes("headRefOid")
        ? (heads[looks++] ?? heads.at(-1))
        : "";
      const about = { id: "PR_7", number: 7, title: "Smooth bursts", body, changedFiles };
      const refs = { baseRefOid: "b".repeat(40), headRefOid };
      return { body: { data: { repository: { pullRequest: { ...about, ...refs } } } } };
    }
    if (path === "/repos/acme/gateway/pulls/7/files") {
      const page = Number(search.get("page") ?? 1);
      const link = `<https://api.github.com${path}?page=${page + 1}>; rel="next"`;
      return { body: pages[page - 1], headers: page < pages.length ? { link } : {} };
    }
    if (path !== "/repos/acme/gateway/pulls/7" || !headers.accept?.endsWith(".diff")) {
      return undefined;
    }
    const errors = [{ resource: "PullRequest", field: "diff", code: "too_large" }];
    return diff === undefined
      ? { status: 406, body: { message: "Too large", errors } }
      : { body: diff };
  };
}
