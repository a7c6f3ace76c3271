import type { GitHubReply, GitHubRequest } from "../github.ts";
import { runGraphql } from "./github-schemas.ts";
import type { FakeComment, FakePullRequest, FakeThread } from "./pull-request.ts";

interface PageArguments {
  first?: number;
  last?: number;
  after?: string;
}

export interface Viewer {
  login: string;
  mayResolve: boolean;
}

const DENIED = "Resource not accessible by integration";

export async function answerGraphql(
  request: GitHubRequest,
  pullRequest: FakePullRequest,
  url: string,
  viewer: Viewer,
): Promise<GitHubReply> {
  const threads = (kind: FakeThread["kind"]) =>
    pullRequest.threads.filter((thread) => thread.kind === kind);
  const toNode = (comment: FakeComment) => commentNode(comment, url);
  const firsts = (kind: FakeThread["kind"]) =>
    connection(threads(kind).map(({ comments }) => toNode(comments[0])));
  const resolver = (isResolved: boolean) => {
    return ({ input }: { input: { threadId: string } }) => {
      const thread = threads("inline").find(({ id }) => id === input.threadId);
      if (!thread) throw new Error(`Could not resolve to a node with the id '${input.threadId}'`);
      if (!viewer.mayResolve) throw new Error(DENIED);
      return { thread: Object.assign(thread, { isResolved }) };
    };
  };
  const node = {
    id: "PR_1",
    number: pullRequest.number,
    url,
    state: "OPEN",
    baseRefName: pullRequest.baseBranch,
    headRefName: "feature",
    isCrossRepository: false,
    headRefOid: () => pullRequest.head,
    updatedAt: pullRequest.updatedAt,
    comments: firsts("comment"),
    reviews: firsts("review"),
    reviewThreads: connection(
      threads("inline").map((one) => ({ ...one, comments: connection(one.comments.map(toNode)) })),
    ),
  };
  const { data, errors } = await runGraphql(request, {
    viewer,
    repository: { object: null, pullRequest: node, pullRequests: connection([node]) },
    resolveReviewThread: resolver(true),
    unresolveReviewThread: resolver(false),
  });
  const typed = errors?.map(({ message }) => ({
    message,
    ...(message === DENIED && { type: "FORBIDDEN" }),
  }));
  return { body: { data, errors: typed } };
}

function commentNode({ id, author, body, createdAt, edit }: FakeComment, url: string): object {
  return {
    fullDatabaseId: String(id),
    url: `${url}#comment-${id}`,
    body,
    createdAt,
    author: actor(author),
    lastEditedAt: edit?.at,
    editor: edit && actor(edit.by),
  };
}

function actor(name: string): object {
  const login = name.replace("[bot]", "");
  return { __typename: login === name ? "User" : "Bot", login };
}

function connection(all: object[]): (page: PageArguments) => object {
  return ({ first, last, after }) => {
    const size = first ?? last;
    if (size === undefined || size > 100) throw new Error("`first` or `last` must be 1 to 100.");
    const start = last === undefined ? Number(after ?? 0) : Math.max(0, all.length - last);
    const nodes = all.slice(start, start + size);
    const end = start + nodes.length;
    const endCursor = nodes.length > 0 ? String(end) : null;
    return { nodes, pageInfo: { hasNextPage: end < all.length, endCursor } };
  };
}
