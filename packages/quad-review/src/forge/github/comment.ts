import * as z from "zod";
import type { GitContext } from "../../helpers/git/run.ts";
import { gh, GhError } from "../../helpers/github/gh.ts";
import { readActionsEvent } from "./actions.ts";

const MARKER = "<!-- quad-review -->";

const userSchema = z.object({ login: z.string(), type: z.string().optional() });
const pagesSchema = z.array(
  z.array(z.object({ id: z.int(), body: z.string(), user: userSchema.nullable() })),
);

export async function updateComment(context: GitContext, markdown: string): Promise<void> {
  const { issues, number } = await findPullRequest(context);
  const pages = await gh(context, ["api", "--paginate", "--slurp", `${issues}/${number}/comments`]);
  const marked = pagesSchema
    .parse(JSON.parse(pages))
    .flat()
    .filter(({ body }) => body.startsWith(MARKER));

  // Anyone can post the marker, and could then rewrite a verdict that we had put into their comment.
  const login = marked.length > 0 ? await ownLogin(context) : undefined;
  const ours = marked.findLast(({ user }) =>
    login === undefined ? user?.type === "Bot" : user?.login === login,
  );
  const request = ours
    ? ["PATCH", `${issues}/comments/${ours.id}`]
    : ["POST", `${issues}/${number}/comments`];
  const input = JSON.stringify({ body: `${MARKER}\n${markdown}` });
  await gh(context, ["api", "--input", "-", "--method", ...request], { input });
}

async function findPullRequest(context: GitContext): Promise<{ issues: string; number: number }> {
  const fromEvent = (await readActionsEvent()).pull_request?.number;
  // gh fills in the placeholders from the remote.
  const issues = `repos/${process.env.GITHUB_REPOSITORY || "{owner}/{repo}"}/issues`;
  if (fromEvent !== undefined) return { issues, number: fromEvent };

  const view = await gh(context, ["pr", "view", "--json", "number"]);
  return { issues, number: z.object({ number: z.int() }).parse(JSON.parse(view)).number };
}

/** `undefined` for an app's token, such as that of GitHub Actions, which may not ask who it is. */
async function ownLogin(context: GitContext): Promise<string | undefined> {
  try {
    return userSchema.parse(JSON.parse(await gh(context, ["api", "user"]))).login;
  } catch (error) {
    if (error instanceof GhError && error.stderr.includes("HTTP 403")) return undefined;
    throw error;
  }
}
