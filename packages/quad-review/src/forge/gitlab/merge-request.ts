import { messageOf } from "@pugi/toolkit/errors";
import * as z from "zod";
import { git, type GitContext } from "../../helpers/git/run.ts";
import {
  CannotComment,
  type Comment,
  type NewThread,
  type PullRequest,
  type Reaction,
  type Thread,
  type User,
} from "../contract/pull-request.ts";
import { type GitLab, hasStatus, list, request, send } from "./api.ts";
import { ofMergeRequest } from "./job.ts";
import { signerFor } from "./signature.ts";

const DEVELOPER = 30;
const REACTION = "eyes";

const userSchema = z.object({ id: z.int(), username: z.string(), bot: z.boolean().optional() });
const mergeRequestSchema = z.object({
  iid: z.int(),
  sha: z.string(),
  web_url: z.string(),
  target_branch: z.string().optional(),
  source_project_id: z.int().nullish(),
  target_project_id: z.int().optional(),
});
const noteSchema = z.object({
  id: z.int(),
  body: z.string(),
  author: userSchema,
  created_at: z.string(),
  system: z.boolean(),
  resolved: z.boolean().nullish(),
});
const discussionsSchema = z.array(z.object({ id: z.string(), notes: z.array(noteSchema) }));
/** Each push makes a version of the diff. The newest comes first, and an empty one has no commits. */
const versionsSchema = z.array(
  z.object({
    id: z.int(),
    created_at: z.string(),
    base_commit_sha: z.string().nullable(),
    start_commit_sha: z.string().nullable(),
    head_commit_sha: z.string().nullable(),
  }),
);
const reactionSchema = z.object({ id: z.int(), name: z.string(), user: userSchema });
const diffsSchema = z.object({
  diffs: z.array(z.object({ old_path: z.string(), new_path: z.string(), diff: z.string() })),
});

type Version = z.output<typeof versionsSchema>[number];

export async function openMergeRequest(gitlab: GitLab, context: GitContext): Promise<PullRequest> {
  const iid = ofMergeRequest("IID") ?? (await ofCurrentBranch(gitlab, context));
  const base = `projects/${gitlab.project}/merge_requests/${iid}`;
  const get = async <Reply>(path: string, schema: z.ZodType<Reply>) =>
    schema.parse(await request(gitlab, "GET", path));
  const [me, { web_url: url }] = await Promise.all([
    get("user", userSchema),
    get(base, mergeRequestSchema),
  ]);
  const signer = signerFor(gitlab.token, url);

  async function write(method: "POST" | "PUT", path: string, body: string, more = {}) {
    await request(gitlab, method, `${base}/${path}`, { body: signer.sign(body), ...more });
  }

  /** Without one, findings get no thread, but are still posted. */
  async function versionOf(commit: string): Promise<Version | undefined> {
    const versions = await get(`${base}/versions`, versionsSchema).catch(() => []);
    return versions.find((version) => version.head_commit_sha === commit);
  }

  function toComment({ id, body, author, created_at }: z.output<typeof noteSchema>): Comment {
    // A person who lends us their token writes notes too. Ours have hidden comments in them.
    const isOurs = author.id === me.id && (me.bot === true || body.includes("<!-- "));
    return {
      id: String(id),
      url: `${url}#note_${id}`,
      body,
      author: { id: String(author.id), name: author.username },
      createdAt: Date.parse(created_at),
      isOurs,
      editedBy: isOurs && !signer.isSigned(body) ? "a maintainer" : undefined,
    };
  }

  return {
    async read() {
      const [{ sha, target_branch: baseBranch }, discussions] = await Promise.all([
        get(base, mergeRequestSchema),
        list(gitlab, `${base}/discussions`),
      ]);
      const threads = discussionsSchema.parse(discussions).flatMap(({ id, notes }): Thread[] => {
        const [first, ...replies] = notes.filter((note) => !note.system).map(toComment);
        const isResolved = notes[0]?.resolved === true;
        return first ? [{ id, isResolved, comments: [first, ...replies] }] : [];
      });
      const pushed = (await versionOf(sha))?.created_at;
      const headSince = pushed ? Date.parse(pushed) : Date.now();
      return { head: sha, baseBranch, headSince, threads };
    },
    canWrite: (user) => canWrite(gitlab, user),
    async files(commit) {
      const version = await versionOf(commit);
      if (!version) return [];
      const { diffs } = await get(`${base}/versions/${version.id}`, diffsSchema);
      return diffs.map((file) => ({
        path: file.new_path,
        oldPath: file.old_path,
        patch: file.diff,
      }));
    },
    async postReview(commit, threads, body) {
      const version = await versionOf(commit);
      const refused: NewThread[] = [];
      for (const thread of threads) {
        const position = toPosition(thread, version);
        await write("POST", "discussions", thread.body, { position }).catch((error: unknown) => {
          // Some versions answer a position that they cannot place with 500.
          if (!hasStatus(error, 400, 422, 500)) throw error;
          refused.push(thread);
        });
      }
      await write("POST", "notes", body(refused));
    },
    postComment: (body) => write("POST", "notes", body),
    editComment: ({ id }, body) => write("PUT", `notes/${id}`, body),
    reply: ({ id }, body) => write("POST", `discussions/${id}/notes`, body),
    async setResolved({ id }, resolved) {
      await request(gitlab, "PUT", `${base}/discussions/${id}`, { resolved }).catch(
        (error: unknown) => {
          if (!hasStatus(error, 403)) throw error;
        },
      );
    },
    addReaction: () => addReaction(gitlab, `${base}/award_emoji`, me.id),
    async removeReaction(id) {
      await send(gitlab, "DELETE", `${base}/award_emoji/${id}`);
    },
    suggestionLanguage: ({ linesAbove }) => `suggestion:-${linesAbove}+0`,
    fileLink: (commit, path) => url.replace(/merge_requests\/\d+$/, () => `blob/${commit}/${path}`),
  };
}

/** A branch pipeline, or a laptop, knows only the branch. */
async function ofCurrentBranch(gitlab: GitLab, context: GitContext): Promise<number> {
  const branch =
    process.env.CI_COMMIT_BRANCH ?? (await git(context, ["branch", "--show-current"])).trim();
  const query = new URLSearchParams({ state: "opened", source_branch: branch }).toString();
  const path = `projects/${gitlab.project}/merge_requests?${query}`;
  const found = branch === "" ? [] : await request(gitlab, "GET", path);
  // A fork may have a branch of the same name.
  const own = z
    .array(mergeRequestSchema)
    .parse(found)
    .find((one) => one.source_project_id === one.target_project_id);
  if (own) return own.iid;
  throw new CannotComment("This branch has no merge request.", "Open one, or drop --comment.");
}

async function canWrite(gitlab: GitLab, { id }: User): Promise<boolean> {
  try {
    const member = await request(gitlab, "GET", `projects/${gitlab.project}/members/all/${id}`);
    return z.object({ access_level: z.int() }).parse(member).access_level >= DEVELOPER;
  } catch (error) {
    if (hasStatus(error, 404)) return false;
    throw error;
  }
}

async function addReaction(gitlab: GitLab, path: string, me: number): Promise<Reaction> {
  const added = await request(gitlab, "POST", path, { name: REACTION }).then(
    (reply) => reactionSchema.parse(reply).id,
    (error: unknown) => {
      if (!messageOf(error).includes("already been taken")) throw error;
    },
  );
  // Two that arrive in the same instant may both be stored. The first counts.
  const all = z.array(reactionSchema).parse(await list(gitlab, path));
  const ours = all.filter(({ name, user }) => name === REACTION && user.id === me);
  const first = Math.min(...ours.map(({ id }) => id));
  if (added !== undefined && added !== first) await send(gitlab, "DELETE", `${path}/${added}`);
  return { id: String(first), isNew: added === first };
}

function toPosition({ anchor }: NewThread, version?: Version): object {
  return {
    position_type: "text",
    base_sha: version?.base_commit_sha,
    start_sha: version?.start_commit_sha,
    head_sha: version?.head_commit_sha,
    old_path: anchor.oldPath,
    new_path: anchor.path,
    old_line: anchor.oldLine,
    new_line: anchor.newLine,
  };
}
