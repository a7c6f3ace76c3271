import { UserError } from "@pugi/toolkit/errors";
import * as z from "zod";
import { gh, GhError, ghList } from "../../helpers/github/gh.ts";
import {
  CannotComment,
  type ChangedFile,
  type Conversation,
  type NewThread,
  type PullRequest,
  type Reaction,
  type User,
} from "../contract/pull-request.ts";
import { type GitHub, graphql, rest, restPath } from "./api.ts";
import { readConversation } from "./conversation.ts";
import type { GitHubJob } from "./job.ts";

const fileSchema = z.object({
  filename: z.string(),
  previous_filename: z.string().optional(),
  patch: z.string().default(""),
});

export async function openPullRequest(repository: GitHub, job?: GitHubJob): Promise<PullRequest> {
  const { number, ...github } =
    job?.number === undefined
      ? await ofCurrentBranch(repository)
      : { ...repository, number: job.number };

  async function write(method: "POST" | "PATCH", path: string, body: object): Promise<void> {
    await rest(github, method, path, body).catch(explainReadOnly);
  }

  return {
    read: () => read(github, number, job).catch(explainMissingLogin),
    canWrite: (user) => canWrite(github, user),
    files: () => listFiles(github, number),
    async postReview(commit, threads, body) {
      const review = { commit_id: commit, event: "COMMENT" };
      const path = `pulls/${number}/reviews`;
      try {
        await write("POST", path, {
          ...review,
          body: body([]),
          comments: threads.map(toReviewComment),
        });
      } catch (error) {
        // One bad anchor fails the whole review, and GitHub does not say which.
        if (threads.length === 0 || !hasStatus(error, 422)) throw error;
        await write("POST", path, { ...review, body: body(threads) });
      }
    },
    postComment: (body) => write("POST", `issues/${number}/comments`, { body }),
    editComment: ({ id }, body) => write("PATCH", `issues/comments/${id}`, { body }),
    reply: ({ comments: [first] }, body) => {
      return write("POST", `pulls/${number}/comments/${first.id}/replies`, { body });
    },
    setResolved: ({ id }, isResolved) => setResolved(github, id, isResolved),
    addReaction: () => addReaction(github, number),
    async removeReaction(id) {
      const path = restPath(github, `issues/${number}/reactions/${id}`);
      await gh(github, ["api", "--method", "DELETE", path]);
    },
    suggestionLanguage: () => "suggestion",
    fileLink: (commit, path) => {
      return `https://${github.host}/${github.owner}/${github.name}/blob/${commit}/${path}`;
    },
  };
}

/** gh finds it, also where it is in the repository that this one was forked from. */
async function ofCurrentBranch(github: GitHub): Promise<GitHub & { number: number }> {
  const view = await gh(github, ["pr", "view", "--json", "number,url"]).catch((error: unknown) => {
    const isAbsent = /no pull requests found|not on any branch|no git remotes/;
    if (!(error instanceof GhError && isAbsent.test(error.stderr))) explainMissingLogin(error);
    throw new CannotComment("This branch has no pull request.", "Open one, or drop --comment.");
  });
  const { number, url } = z.object({ number: z.int(), url: z.url() }).parse(JSON.parse(view));
  const [, owner = "", name = ""] = new URL(url).pathname.split("/");
  return { ...github, owner, name, number };
}

async function read(github: GitHub, number: number, job?: GitHubJob): Promise<Conversation> {
  const { updatedAt, ...found } = await readConversation(github, number);
  // GitHub does not tell when a commit was pushed. It was the head at either of these times.
  const since = (job?.commit === found.head && job.sentAt) || updatedAt;
  return { ...found, headSince: Date.parse(since) };
}

/** A token that GitHub rejects is another matter: it may have worked on the last run. */
function explainMissingLogin(error: unknown): never {
  const isMissing =
    error instanceof GhError &&
    (error.fault === "not-installed" ||
      (error.fault === "not-logged-in" && !hasStatus(error, 401)));
  throw isMissing ? new CannotComment(error.message, error.next) : error;
}

function explainReadOnly(error: unknown): never {
  if (!(error instanceof GhError && error.stderr.includes("Resource not accessible"))) throw error;
  throw new UserError(
    "The token may not write to the pull request.",
    "Give the job `pull-requests: write`. The token of a fork's job can only read.",
  );
}

/** A comment's `authorAssociation` would not do: a member or collaborator may only be a reader. */
async function canWrite(github: GitHub, { name }: User): Promise<boolean> {
  try {
    const reply = await rest(github, "GET", `collaborators/${encodeURIComponent(name)}/permission`);
    const { permission } = z.object({ permission: z.string() }).parse(reply);
    return permission === "admin" || permission === "write";
  } catch (error) {
    if (hasStatus(error, 404)) return false;
    throw error;
  }
}

async function listFiles(github: GitHub, number: number): Promise<ChangedFile[]> {
  const files = await ghList(github, restPath(github, `pulls/${number}/files`));
  return z
    .array(fileSchema)
    .parse(files)
    .map(({ filename, previous_filename = filename, patch }) => {
      return { path: filename, oldPath: previous_filename, patch };
    });
}

function toReviewComment({ anchor, body }: NewThread): object {
  const { path, oldLine, newLine, linesAbove } = anchor;
  if (newLine === undefined) return { path, body, side: "LEFT", line: oldLine };
  const start = linesAbove > 0 && { start_side: "RIGHT", start_line: newLine - linesAbove };
  return { path, body, side: "RIGHT", line: newLine, ...start };
}

/** It takes `contents: write`, which a gate should not need. GitHub words its refusal in several ways. */
async function setResolved(github: GitHub, id: string, isResolved: boolean): Promise<void> {
  const mutation = isResolved ? "resolveReviewThread" : "unresolveReviewThread";
  const query = `mutation($id:ID!){${mutation}(input:{threadId:$id}){thread{id}}}`;
  await graphql(github, query, { id }).catch((error: unknown) => {
    const isRefused = /FORBIDDEN|INSUFFICIENT_SCOPES|not accessible/;
    if (!(error instanceof GhError && isRefused.test(error.stdout))) throw error;
  });
}

/** GitHub answers 201 for a new reaction, and 200 for one that was there. */
async function addReaction(github: GitHub, number: number): Promise<Reaction> {
  const path = restPath(github, `issues/${number}/reactions`);
  const reply = await gh(github, ["api", "--include", path, "--raw-field", "content=eyes"]);
  const { id } = z.object({ id: z.int() }).parse(JSON.parse(reply.slice(reply.search(/^\{/m))));
  return { id: String(id), isNew: /^HTTP\S+ 201\b/.test(reply) };
}

function hasStatus(error: unknown, status: number): boolean {
  return error instanceof GhError && error.stderr.includes(`HTTP ${status}`);
}
