import * as z from "zod";
import { GhError } from "../../helpers/github/gh.ts";
import type { MergedPullRequest, PastReviews } from "../contract/forge.ts";
import { type GitHub, graphql, nodesOf } from "./api.ts";

const COMMITS_PER_PATH = 5;
const TIMEOUT_MS = 15_000;

const pullRequestSchema = z.object({
  number: z.int(),
  title: z.string(),
  state: z.string(),
  mergedAt: z.string().nullable(),
  baseRepository: z.object({ nameWithOwner: z.string() }).nullable(),
});
const historySchema = nodesOf(
  z.object({ oid: z.string(), associatedPullRequests: nodesOf(pullRequestSchema) }),
);

const commentsSchema = nodesOf(
  z.object({
    body: z.string(),
    isMinimized: z.boolean().optional(),
    author: z.object({ __typename: z.string() }).nullable(),
  }),
);
const discussionSchema = z.object({
  reviews: commentsSchema,
  comments: commentsSchema,
  reviewThreads: nodesOf(z.object({ comments: commentsSchema })),
});

export function pastReviewsOn(github: GitHub): PastReviews {
  return {
    pullRequestsOn: (base, paths) => pullRequestsOn(github, base, paths),
    comments: (numbers) => reviewComments(github, numbers),
  };
}

async function pullRequestsOn(
  github: GitHub,
  base: string,
  paths: string[],
): Promise<MergedPullRequest[]> {
  const fields = paths.map(
    (_, index) => `f${index}:history(first:${COMMITS_PER_PATH},path:$p${index}){...H}`,
  );
  const query = `query History($owner:String!,$name:String!,$rev:String!${paths.map((_, index) => `,$p${index}:String!`).join("")}){
    repository(owner:$owner,name:$name){object(expression:$rev){... on Commit{${fields.join(" ")}}}}}
    fragment H on CommitHistoryConnection{nodes{oid associatedPullRequests(first:1){
      nodes{number title state mergedAt baseRepository{nameWithOwner}}}}}`;
  const variables = {
    rev: base,
    ...Object.fromEntries(paths.map((path, index) => [`p${index}`, path])),
  };
  // There is no object when the base has not been pushed.
  const schema = z.object({ object: z.record(z.string(), historySchema).nullable() });
  const { object } = schema.parse(await askRepository(github, query, variables));

  const here = `${github.owner}/${github.name}`.toLowerCase();
  return paths.flatMap((path, index) =>
    (object?.[`f${index}`] ?? []).flatMap(({ oid, associatedPullRequests: [pr] }) => {
      if (pr?.state !== "MERGED" || pr.baseRepository?.nameWithOwner.toLowerCase() !== here) {
        return [];
      }
      const date = pr.mergedAt?.slice(0, 10) ?? "";
      return [{ commit: oid, pr: pr.number, title: pr.title, date, path }];
    }),
  );
}

async function reviewComments(github: GitHub, numbers: number[]): Promise<Map<number, string[]>> {
  const comment = "nodes{body isMinimized author{__typename}}";
  const fields = numbers.map((number) => `pr${number}:pullRequest(number:${number}){...P}`);
  const query = `query Comments($owner:String!,$name:String!){
    repository(owner:$owner,name:$name){${fields.join(" ")}}}
    fragment P on PullRequest{reviews(last:20){${comment}} comments(last:30){${comment}}
      reviewThreads(first:40){nodes{comments(first:5){${comment}}}}}`;
  const found = z
    .record(z.string(), discussionSchema.nullable())
    .parse(await askRepository(github, query, {}));

  return new Map(
    numbers.map((number) => {
      const { reviews = [], comments = [], reviewThreads = [] } = found[`pr${number}`] ?? {};
      const all = [...reviews, ...comments, ...reviewThreads.flatMap((thread) => thread.comments)];
      const human = all.filter(
        ({ isMinimized, author }) => !isMinimized && author?.__typename !== "Bot",
      );
      return [number, human.map(({ body }) => body)];
    }),
  );
}

async function askRepository(github: GitHub, query: string, variables: object): Promise<unknown> {
  const { owner, name } = github;
  const asking = graphql(github, query, { owner, name, ...variables }, TIMEOUT_MS);
  const reply = await asking.catch((error: unknown) => {
    // A "(#12)" in a title may name an issue. That is an error beside the data for the rest.
    if (error instanceof GhError && /Could not resolve to a PullRequest/.test(error.stderr)) {
      return JSON.parse(error.stdout) as unknown;
    }
    throw error;
  });
  return z.object({ data: z.object({ repository: z.unknown() }) }).parse(reply).data.repository;
}
