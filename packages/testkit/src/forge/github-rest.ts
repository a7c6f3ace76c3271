import type { GitHubReply, GitHubRequest } from "../github.ts";
import type { RestCall } from "./github-schemas.ts";
import { type FakeFile, type FakePullRequest, ROLES } from "./pull-request.ts";

interface ReviewComment {
  path: string;
  body: string;
  line?: number;
  side?: string;
  start_line?: number;
  start_side?: string;
}

interface Body {
  body?: string;
  commit_id?: string;
  content?: string;
  event?: string;
  comments?: ReviewComment[];
}

const MAX_BODY_LENGTH = 65_536;

/** `undefined` stands for 404. */
export function answerRest(
  request: GitHubRequest,
  { operation, parameters, fault }: RestCall,
  pullRequest: FakePullRequest,
  viewer: string,
): GitHubReply | undefined {
  const sent = JSON.parse(request.body || "{}") as Body;
  const { body = "", comments = [] } = sent;
  if (fault) return unprocessable(fault);
  if ([body, ...comments.map((one) => one.body)].some((text) => text.length > MAX_BODY_LENGTH)) {
    return unprocessable(`Body is too long (maximum is ${MAX_BODY_LENGTH} characters)`);
  }
  const thread = pullRequest.threads.find(({ comments: [first] }) => {
    return String(first.id) === parameters.comment_id;
  });

  switch (operation) {
    case "pulls/get":
      return { body: describePullRequest(pullRequest) };
    case "pulls/list-files":
      return listFiles(request, pullRequest);
    case "pulls/create-review":
      return createReview(sent, pullRequest, viewer);
    case "pulls/create-reply-for-review-comment":
      if (thread?.kind !== "inline") return undefined;
      return { status: 201, body: pullRequest.reply(thread, viewer, body) };
    case "issues/create-comment":
      return { status: 201, body: pullRequest.say(viewer, body).comments[0] };
    case "issues/update-comment":
      if (thread?.kind !== "comment") return undefined;
      pullRequest.edit(thread.comments[0], viewer, body);
      return { body: thread.comments[0] };
    case "reactions/create-for-issue": {
      const { id, isNew } = pullRequest.react(sent.content ?? "");
      return { status: isNew ? 201 : 200, body: { id, content: sent.content } };
    }
    case "reactions/delete-for-issue":
      if (!pullRequest.reactions.delete(Number(parameters.reaction_id))) return undefined;
      return { status: 204, body: "" };
    case "repos/get-collaborator-permission-level":
      // Everyone may read a public repository.
      return { body: { permission: ROLES[parameters.username ?? ""] ?? "read" } };
    default:
      return undefined;
  }
}

export function describePullRequest(pullRequest: FakePullRequest, from = "acme/shop"): object {
  return {
    number: pullRequest.number,
    title: pullRequest.title,
    body: pullRequest.description,
    updated_at: pullRequest.updatedAt,
    base: { ref: "main", sha: pullRequest.base, repo: { full_name: "acme/shop" } },
    head: { ref: "feature", sha: pullRequest.head, repo: { full_name: from } },
  };
}

function listFiles(
  { path, search, headers }: GitHubRequest,
  pullRequest: FakePullRequest,
): GitHubReply {
  const { pageSize } = pullRequest;
  const files = pullRequest.files();
  const page = Number(search.get("page") ?? 1);
  const end = page * pageSize;
  const body = files.slice(end - pageSize, end).map((file) => ({
    filename: file.path,
    previous_filename: file.oldPath === file.path ? undefined : file.oldPath,
    patch: file.patch || undefined,
  }));
  const link = `<https://${headers.host}${path}?page=${page + 1}>; rel="next"`;
  return { body, headers: end < files.length ? { link } : {} };
}

function createReview(sent: Body, pullRequest: FakePullRequest, viewer: string): GitHubReply {
  const { commit_id: commit = pullRequest.head, event, body, comments = [] } = sent;
  if (event !== "COMMENT" || !body) return unprocessable("The review would stay pending.");
  if (!pullRequest.pushes.some(({ head }) => head === commit)) {
    return unprocessable("The commitOID is not part of the pull request");
  }
  const files = pullRequest.files(commit);
  const fault = comments.map((comment) => anchorFault(comment, files)).find(Boolean);
  if (fault) return unprocessable(fault);

  const review = pullRequest.say(viewer, body, { kind: "review" });
  for (const { path, line = 0, start_line: startLine, side, body: text } of comments) {
    const anchor = { path, line, startLine, side: side === "LEFT" ? "old" : "new" } as const;
    pullRequest.say(viewer, text, { kind: "inline", anchor });
  }
  return { body: review.comments[0] };
}

function anchorFault(comment: ReviewComment, files: FakeFile[]): string | undefined {
  const { path, line, side, start_line: startLine, start_side: startSide } = comment;
  const lines = files.find((file) => file.path === path)?.lines;
  if (!lines) return "Path could not be resolved";
  const hunkOf = (number = 0, onSide?: string) =>
    lines.find((row) => (onSide === "LEFT" ? row.oldLine : row.newLine) === number)?.hunk;
  if (line === undefined || hunkOf(line, side) === undefined) return "Line could not be resolved";
  if (startLine === undefined) return undefined;
  if (startLine >= line) return "start line must precede the end line";
  const isSameHunk = hunkOf(startLine, startSide) === hunkOf(line, side);
  return isSameHunk ? undefined : "start line must be part of the same hunk as the line";
}

function unprocessable(error: string): GitHubReply {
  return { status: 422, body: { message: "Unprocessable Entity", errors: [error] } };
}
