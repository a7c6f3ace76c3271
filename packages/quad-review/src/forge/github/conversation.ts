import { UserError } from "@pugi/toolkit/errors";
import * as z from "zod";
import type { Comment, Conversation, Thread } from "../contract/pull-request.ts";
import { type GitHub, graphql, nodesOf } from "./api.ts";

const MAX_PAGES = 50;

const COMMENT =
  "fullDatabaseId url body createdAt lastEditedAt author{__typename login} editor{__typename login}";
const PAGE = "pageInfo{hasNextPage endCursor}";
// A long thread is read by its two ends: its first comment says what it is about.
const QUERY = `query Conversation($owner:String!,$name:String!,$number:Int!,$comments:String,$reviews:String,$threads:String){
  viewer{login}
  repository(owner:$owner,name:$name){pullRequest(number:$number){headRefOid baseRefName updatedAt
    comments(first:100,after:$comments){${PAGE} nodes{${COMMENT}}}
    reviews(first:100,after:$reviews){${PAGE} nodes{${COMMENT}}}
    threads:reviewThreads(first:100,after:$threads){${PAGE} nodes{id isResolved
      first:comments(first:1){nodes{${COMMENT}}} latest:comments(last:100){nodes{${COMMENT}}}}}}}}`;

/** GraphQL leaves the suffix off an app's name, which a person could then share. */
const actorSchema = z
  .object({ __typename: z.string(), login: z.string() })
  .nullable()
  .transform((actor) => {
    if (!actor) return "ghost";
    return actor.__typename === "Bot" ? actor.login.replace(/(\[bot\])?$/, "[bot]") : actor.login;
  });

const commentSchema = z.object({
  fullDatabaseId: z.coerce.string(),
  url: z.string(),
  body: z.string(),
  createdAt: z.string(),
  lastEditedAt: z.string().nullable(),
  author: actorSchema,
  editor: actorSchema,
});

const threadSchema = z.object({
  id: z.string(),
  isResolved: z.boolean(),
  first: nodesOf(commentSchema),
  latest: nodesOf(commentSchema),
});

const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });
const commentPage = z.object({ pageInfo, nodes: z.array(commentSchema) });
const replySchema = z.object({
  data: z.object({
    viewer: z.object({ login: z.string() }),
    repository: z.object({
      pullRequest: z.object({
        headRefOid: z.string(),
        baseRefName: z.string(),
        updatedAt: z.string(),
        comments: commentPage,
        reviews: commentPage,
        threads: z.object({ pageInfo, nodes: z.array(threadSchema) }),
      }),
    }),
  }),
});

const CONNECTIONS = ["comments", "reviews", "threads"] as const;

/** Only GraphQL tells who edited a comment, and which threads are resolved. */
export async function readConversation(
  github: GitHub,
  number: number,
): Promise<Omit<Conversation, "headSince"> & { updatedAt: string }> {
  const threads: Thread[] = [];
  const cursors: Record<string, string | undefined> = {};
  for (let page = 0; page < MAX_PAGES; page++) {
    const variables = { owner: github.owner, name: github.name, number, ...cursors };
    const { viewer, repository } = replySchema.parse(await graphql(github, QUERY, variables)).data;
    const found = repository.pullRequest;
    const single = [...found.comments.nodes, ...found.reviews.nodes].map((comment) => {
      return { id: comment.fullDatabaseId, isResolved: false, first: [comment], latest: [] };
    });
    threads.push(
      ...[...single, ...found.threads.nodes].flatMap((one) => toThread(one, viewer.login)),
    );

    if (!CONNECTIONS.some((name) => found[name].pageInfo.hasNextPage)) {
      const { headRefOid: head, baseRefName: baseBranch, updatedAt } = found;
      return { head, baseBranch, updatedAt, threads };
    }
    for (const name of CONNECTIONS) cursors[name] = found[name].pageInfo.endCursor ?? cursors[name];
  }
  throw new UserError(
    `The pull request has more than ${MAX_PAGES * 100} comments.`,
    "Open a new one for this branch.",
  );
}

function toThread(
  { id, isResolved, first: [first], latest }: z.output<typeof threadSchema>,
  viewer: string,
): Thread[] {
  if (!first) return [];
  const replies = latest.filter(({ fullDatabaseId }) => fullDatabaseId !== first.fullDatabaseId);
  const convert = (comment: typeof first) => toComment(comment, viewer);
  return [{ id, isResolved, comments: [convert(first), ...replies.map(convert)] }];
}

function toComment(comment: z.output<typeof commentSchema>, viewer: string): Comment {
  const { fullDatabaseId, url, body, createdAt, lastEditedAt, author, editor } = comment;
  return {
    id: fullDatabaseId,
    url,
    body,
    author: { id: author, name: author },
    createdAt: Date.parse(createdAt),
    // The viewer has no type that would tell an app. No app can have the name of another's account.
    isOurs: author === viewer || author === `${viewer}[bot]`,
    editedBy: lastEditedAt === null || editor === author ? undefined : editor,
  };
}
