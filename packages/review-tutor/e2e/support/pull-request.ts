import { hash } from "node:crypto";
import type { GitHubHandler, GitHubReply } from "@pugi/testkit/github";

export const PULL_REQUEST = "https://github.com/acme/gateway/pull/7";
export const HEAD = "a".repeat(40);

interface Script {
  /** Absent when it is too large for the diff endpoint. */
  diff?: string;
  /** The pages of the list of files. */
  pages?: object[][];
  changedFiles?: number;
  /** GitHub sends null for none. */
  body?: string | null;
  /** The head at each look. The last one stays. */
  heads?: string[];
  /** The files of the head commit. Without them, GitHub does not find it. */
  files?: Record<string, string>;
  /** An Enterprise server, whose API is under `/api/v3`. */
  host?: string;
}

export function pullRequest({
  diff,
  pages = [],
  changedFiles = 1,
  body = null,
  host,
  files,
  heads = [HEAD],
}: Script): GitHubHandler {
  let looks = 0;
  const address = `${host ? "/api/v3" : ""}/repos/acme/gateway/pulls/7`;
  return ({ path, search, headers }) => {
    // The repository is private.
    if (!headers.authorization || headers.host !== (host ?? "api.github.com")) return undefined;
    if (files && path.includes("/acme/gateway/git/")) return gitObject(files, path, search);
    if (path === `${address}/files`) {
      const page = Number(search.get("page") ?? 1);
      const link = `<https://${headers.host}${path}?page=${page + 1}>; rel="next"`;
      return { body: pages[page - 1], headers: page < pages.length ? { link } : {} };
    }
    if (path !== address) return undefined;
    if (!headers.accept?.endsWith(".diff")) {
      const head = { sha: heads[looks++] ?? heads.at(-1), ref: "smooth" };
      const about = { number: 7, title: "Smooth bursts", body, changed_files: changedFiles };
      return { body: { ...about, base: { sha: "b".repeat(40), ref: "main" }, head } };
    }
    const errors = [{ resource: "PullRequest", field: "diff", code: "too_large" }];
    return diff === undefined
      ? { status: 406, body: { message: "Too large", errors } }
      : { body: diff };
  };
}

function gitObject(
  files: Record<string, string>,
  address: string,
  search: URLSearchParams,
): GitHubReply | undefined {
  const blobs = Object.entries(files).map(([path, text]) => {
    return { path, mode: "100644", type: "blob", sha: hash("sha1", text), size: text.length };
  });
  if (address.endsWith(`/git/trees/${HEAD}`)) {
    const folder = { path: "lib", mode: "040000", type: "tree", sha: "c".repeat(40) };
    const listed = blobs.filter(({ path }) => search.has("recursive") || !path.includes("/"));
    return { body: { sha: HEAD, tree: [folder, ...listed], truncated: false } };
  }
  const blob = blobs.find(({ sha }) => address.endsWith(`/git/blobs/${sha}`));
  if (!blob) return undefined;
  const base64 = Buffer.from(files[blob.path] ?? "").toString("base64");
  const content = base64.replace(/.{1,60}/g, "$&\n");
  return { body: { sha: blob.sha, size: blob.size, encoding: "base64", content } };
}
