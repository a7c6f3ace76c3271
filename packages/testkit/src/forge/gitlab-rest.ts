// Follows doc/api/{discussions,notes,merge_requests,members,emoji_reactions}.md of GitLab.

import { type FakePullRequest, type FakeThread, ROLES } from "./pull-request.ts";

export interface GitLabRequest {
  method: string;
  /** What follows `/api/v4/`. */
  path: string;
  search: URLSearchParams;
  body: { body?: string; name?: string; resolved?: boolean; position?: Position };
}

export interface GitLabReply {
  status?: number;
  headers?: Record<string, string>;
  body: unknown;
}

interface Position {
  position_type?: string;
  base_sha?: string;
  start_sha?: string;
  head_sha?: string;
  old_path?: string;
  new_path?: string;
  old_line?: number;
  new_line?: number;
}

export const BOT = "project_42_bot";
const USERS = [BOT, ...Object.keys(ROLES), "stranger"];
const ACCESS_LEVELS = { admin: 40, write: 30, read: 20 };
const QUICK_ACTION = /^\/(?:approve|assign|close|label|merge|title)\b/m;

/** `undefined` stands for 404. */
export function answerGitLab(
  request: GitLabRequest,
  pullRequest: FakePullRequest,
  url: string,
): GitLabReply | undefined {
  const { method, path, search } = request;
  const summary = {
    iid: pullRequest.number,
    sha: pullRequest.head,
    web_url: url,
    target_branch: pullRequest.baseBranch,
  };
  if (path === "user") return { body: { ...user(BOT), bot: true } };

  const inProject = /^projects\/(?:42|acme%2Fshop)\/(.+)/.exec(path)?.[1] ?? "";
  const role = ROLES[USERS[Number(/^members\/all\/(\d+)$/.exec(inProject)?.[1])] ?? ""];
  if (role) return { body: { access_level: ACCESS_LEVELS[role] } };
  if (inProject === "merge_requests") {
    return { body: search.get("source_branch") === "feature" ? [summary] : [] };
  }

  const [section, iid, ...rest] = inProject.split("/");
  if (section !== "merge_requests" || iid !== String(pullRequest.number)) return undefined;
  if (rest.length === 0) return { body: summary };
  if (rest[0] === "award_emoji") return react(rest[1], request, pullRequest);
  return method === "GET" ? read(rest, search, pullRequest) : write(rest, request, pullRequest);
}

function react(
  id: string | undefined,
  { method, body: { name = "" } }: GitLabRequest,
  pullRequest: FakePullRequest,
): GitLabReply | undefined {
  const { reactions } = pullRequest;
  if (method === "DELETE") {
    return reactions.delete(Number(id)) ? { status: 204, body: "" } : undefined;
  }
  if (method === "GET") {
    const ours = [...reactions].map(([key, emoji]) => ({ id: key, name: emoji, user: user(BOT) }));
    return { body: [{ id: 1, name: "eyes", user: user("reader") }, ...ours] };
  }
  const added = pullRequest.react(name);
  if (added.isNew) return { status: 201, body: { id: added.id, name, user: user(BOT) } };
  return {
    status: 404,
    body: { message: "404 Award Emoji Name has already been taken Not Found" },
  };
}

function read(
  [kind, id]: string[],
  search: URLSearchParams,
  pullRequest: FakePullRequest,
): GitLabReply | undefined {
  if (kind === "discussions") {
    const pushed = { id: 1, body: "added 1 commit", author: "author", createdAt: "2027-01-01" };
    const system = { id: "system", notes: [{ ...toNote(pushed), system: true }] };
    const all = [system, ...pullRequest.threads.map(toDiscussion)];
    const page = Number(search.get("page") ?? 1);
    const { pageSize } = pullRequest;
    const next = page * pageSize < all.length ? String(page + 1) : "";
    const body = all.slice((page - 1) * pageSize, page * pageSize);
    return { body, headers: { "x-next-page": next } };
  }
  if (kind !== "versions") return undefined;
  if (id === undefined) return { body: versionsOf(pullRequest).toReversed() };
  const version = versionsOf(pullRequest)[Number(id)];
  const diffs = pullRequest.files(version?.head_commit_sha).map(({ path, oldPath, patch }) => {
    return { old_path: oldPath, new_path: path, diff: patch && `${patch}\n` };
  });
  return version && { body: { ...version, diffs } };
}

function write(
  [kind, id, below]: string[],
  { method, body: sent }: GitLabRequest,
  pullRequest: FakePullRequest,
): GitLabReply | undefined {
  const body = sent.body?.replaceAll("\r", "").trimEnd() ?? "";
  if (QUICK_ACTION.test(body)) return { status: 418, body: "This would run a quick action." };
  const thread = pullRequest.threads.find((one) => {
    return (kind === "notes" ? String(one.comments[0].id) : one.id) === id;
  });

  switch ([method, kind, thread ? "ID" : id, below].filter(Boolean).join(" ")) {
    case "POST notes":
      return { status: 201, body: toNote(pullRequest.say(BOT, body).comments[0]) };
    case "POST discussions":
      return startDiscussion(body, sent.position ?? {}, pullRequest);
    case "POST discussions ID notes":
      return thread && { status: 201, body: toNote(pullRequest.reply(thread, BOT, body)) };
    case "PUT discussions ID":
      if (thread?.kind !== "inline" || sent.resolved === undefined) {
        return { status: 400, body: {} };
      }
      return { body: toDiscussion(Object.assign(thread, { isResolved: sent.resolved })) };
    case "PUT notes ID":
      if (thread?.comments[0].author !== BOT) return { status: 403, body: {} };
      pullRequest.edit(thread.comments[0], BOT, body);
      return { body: toNote(thread.comments[0]) };
    default:
      return undefined;
  }
}

function startDiscussion(
  body: string,
  position: Position,
  pullRequest: FakePullRequest,
): GitLabReply {
  const { old_line: oldLine, new_line: newLine, new_path: path = "" } = position;
  const isKnownVersion = versionsOf(pullRequest).some((version) => {
    return (
      version.base_commit_sha === position.base_sha &&
      version.start_commit_sha === position.start_sha &&
      version.head_commit_sha === position.head_sha
    );
  });
  // An unchanged line needs both of its numbers, and any other only the one that it has.
  const isPlaced =
    isKnownVersion &&
    position.position_type === "text" &&
    pullRequest
      .files(position.head_sha)
      .find((file) => file.path === path && file.oldPath === position.old_path)
      ?.lines.some((row) => row.oldLine === oldLine && row.newLine === newLine);
  if (!isPlaced) {
    return {
      status: 400,
      body: { message: `400 Bad request - Note {:line_code=>["can't be blank"]}` },
    };
  }
  const anchor = { path, line: newLine ?? oldLine ?? 0, side: newLine ? "new" : "old" } as const;
  return {
    status: 201,
    body: toDiscussion(pullRequest.say(BOT, body, { kind: "inline", anchor })),
  };
}

function versionsOf({ pushes, repository, base }: FakePullRequest) {
  return pushes.map(({ head, at }, id) => ({
    id,
    created_at: at,
    base_commit_sha: repository.git("merge-base", "main", head),
    start_commit_sha: base,
    head_commit_sha: head,
  }));
}

function toDiscussion({ id, kind, isResolved, comments }: FakeThread): object {
  const state =
    kind === "inline" ? { resolvable: true, resolved: isResolved } : { resolvable: false };
  return { id, notes: comments.map((comment) => ({ ...toNote(comment), ...state })) };
}

function toNote({ id, body, author, createdAt }: FakeThread["comments"][0]): object {
  return { id, body, author: user(author), created_at: createdAt, system: false };
}

function user(username: string): object {
  return { id: USERS.indexOf(username), username };
}
