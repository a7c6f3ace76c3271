import { UserError } from "@pugi/toolkit/errors";
import { count } from "@pugi/toolkit/text/format";
import * as z from "zod";
import type { Change, ChangedFile, Input, Tree } from "../change/input.ts";
import { parseHunks } from "../helpers/git/patch.ts";
import { gh, GhError, ghList, type GhContext } from "../helpers/github/gh.ts";
import { contentOf, joinTypeChanges, parseFiles } from "./patch.ts";

interface Address {
  url: string;
  host: string;
  /** Of the repository and of the pull request, in GitHub's REST API. */
  home: string;
  path: string;
}

const PULL_REQUEST =
  /^(?:https?:\/\/)?(?:www\.)?([\w.:-]+)\/([\w-]+\/[\w.-]+)\/pull\/(\d+)([/?#.]|$)/i;
const DOWNLOAD = { timeoutMs: 180_000 };

const viewSchema = z.object({
  number: z.int(),
  title: z.string(),
  body: z.string().nullable(),
  changed_files: z.int(),
  base: z.object({ sha: z.hex() }),
  head: z.object({ sha: z.hex(), ref: z.string() }),
});

const listedFileSchema = z.object({
  filename: z.string(),
  previous_filename: z.string().optional(),
  status: z.string(),
  patch: z.string().optional(),
});

const treeSchema = z.object({
  tree: z.array(z.object({ path: z.string(), type: z.string(), sha: z.hex() })),
});
const blobSchema = z.object({ content: z.string() });

const LISTED_STATUSES: Record<string, ChangedFile["status"]> = {
  added: "added",
  copied: "added",
  removed: "deleted",
  renamed: "renamed",
};

/** The net diff of a pull request, which is sure to be that of the head commit it names. */
export async function readPullRequest(local: GhContext, source: string): Promise<Change> {
  const { url, host, path } = parseAddress(source);
  const context = { ...local, host };
  const { number, title, body, changed_files, base, head } = await view(context, path);
  const diff = await readDiff(context, path);
  const listed = diff === undefined ? await listFiles(context, path) : undefined;
  if ((await view(context, path)).head.sha !== head.sha) {
    throw new UserError(
      `Pull request #${number} got a new commit while it was read.`,
      "Try again.",
    );
  }
  const missing = listed ? changed_files - listed.length : 0;
  return {
    kind: "pull-request",
    source: url,
    lineage: url.toLowerCase(),
    title: `#${number} ${title}`,
    description: body ?? "",
    url: `${url}/commits/${head.sha}`,
    base: base.sha,
    head: head.sha,
    ...(missing > 0 && { warning: `GitHub left out ${count(missing, "file")} of this change.` }),
    files: listed ? joinTypeChanges(listed) : parseFiles(diff ?? ""),
    branch: head.ref,
  };
}

/** The files of its head commit. Each is fetched by its id, since by its path a link is followed. */
export async function readHeadTree(local: GhContext, { source = "", head }: Input): Promise<Tree> {
  const { host, home } = parseAddress(source);
  async function get<Reply>(path: string, schema: z.ZodType<Reply>): Promise<Reply> {
    return schema.parse(JSON.parse(await gh({ ...local, host }, ["api", `${home}/git/${path}`])));
  }
  const { tree } = await get(`trees/${head}?recursive=1`, treeSchema);
  const ids = new Map(
    tree.filter(({ type }) => type === "blob").map(({ path, sha }) => [path, sha]),
  );
  async function read(path: string): Promise<string> {
    const { content } = await get(`blobs/${ids.get(path)}`, blobSchema);
    return Buffer.from(content, "base64").toString();
  }
  return { paths: [...ids.keys()], read, isOwn: true };
}

function parseAddress(source: string): Address {
  const [, host, repository, number] = PULL_REQUEST.exec(source) ?? [];
  if (host === undefined) {
    throw new UserError(
      `${source} is not the URL of a pull request.`,
      "Give one like https://github.com/OWNER/REPO/pull/123.",
    );
  }
  const url = `https://${host.toLowerCase()}/${repository}/pull/${number}`;
  const home = `repos/${repository}`;
  return { url, host: host.toLowerCase(), home, path: `${home}/pulls/${number}` };
}

/** Through the REST API, as `gh pr view` has the base commit only in recent releases. */
async function view(context: GhContext, path: string): Promise<z.output<typeof viewSchema>> {
  try {
    return viewSchema.parse(JSON.parse(await gh(context, ["api", path])));
  } catch (cause) {
    if (!(cause instanceof GhError && cause.stderr.includes("HTTP 404"))) throw cause;
    // GitHub answers the same for a private repository, when the caller may not see it.
    throw new UserError(
      "GitHub did not find that pull request.",
      `Check the URL. For a private repository, run \`gh auth login --hostname ${context.host}\`.`,
      { cause },
    );
  }
}

/** `undefined` past the diff endpoint's limits of 300 files and 20,000 lines. */
async function readDiff(context: GhContext, path: string): Promise<string | undefined> {
  try {
    const accept = "Accept: application/vnd.github.v3.diff";
    return await gh(context, ["api", "--header", accept, path], DOWNLOAD);
  } catch (error) {
    if (error instanceof GhError && error.stderr.includes("HTTP 406")) return undefined;
    throw error;
  }
}

/** The list goes up to 3,000 files. */
async function listFiles(context: GhContext, path: string): Promise<ChangedFile[]> {
  const listed = await ghList(context, `${path}/files?per_page=100`, DOWNLOAD);
  return z
    .array(listedFileSchema)
    .parse(listed)
    .map(({ filename, previous_filename, status, patch }) => ({
      path: filename,
      oldPath: status === "renamed" ? previous_filename : undefined,
      status: LISTED_STATUSES[status] ?? "modified",
      remark: patch
        ? undefined
        : "GitHub sent no lines: the file is binary, too large or unchanged",
      ...contentOf(parseHunks(patch ?? "")),
    }));
}
