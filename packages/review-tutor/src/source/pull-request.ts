import { UserError } from "@pugi/toolkit/errors";
import { count } from "@pugi/toolkit/text/format";
import * as z from "zod";
import type { Change, ChangedFile } from "../change/input.ts";
import { parseHunks } from "../helpers/git/patch.ts";
import { gh, GhError, type GhContext } from "../helpers/github/gh.ts";
import { contentOf, parseFiles } from "./patch.ts";

interface Address {
  url: string;
  host: string;
  /** In GitHub's REST API. */
  path: string;
}

const PULL_REQUEST =
  /^(?:https?:\/\/)?(?:www\.)?([\w.:-]+)\/([\w-]+\/[\w.-]+)\/pull\/(\d+)([/?#.]|$)/i;
const DOWNLOAD = { timeoutMs: 180_000 };

const viewSchema = z.object({
  number: z.int(),
  title: z.string(),
  body: z.string(),
  changedFiles: z.int(),
  baseRefOid: z.hex(),
  headRefOid: z.hex(),
});

const listedFileSchema = z.object({
  filename: z.string(),
  previous_filename: z.string().optional(),
  status: z.string(),
  patch: z.string().optional(),
});

const LISTED_STATUSES: Record<string, ChangedFile["status"]> = {
  added: "added",
  copied: "added",
  removed: "deleted",
  renamed: "renamed",
};

/** The net diff of a pull request, which is sure to be that of the head commit it names. */
export async function readPullRequest(place: GhContext, source: string): Promise<Change> {
  const address = parseAddress(source);
  const { number, title, body, changedFiles, baseRefOid, headRefOid } = await view(place, address);
  const files = await readDiff(place, address);
  if ((await view(place, address)).headRefOid !== headRefOid) {
    throw new UserError(
      `Pull request #${number} got a new commit while it was read.`,
      "Try again.",
    );
  }
  const missing = changedFiles - files.length;
  return {
    kind: "pull-request",
    source: address.url,
    lineage: address.url.toLowerCase(),
    title: `#${number} ${title}`,
    description: body,
    url: `${address.url}/commits/${headRefOid}`,
    base: baseRefOid,
    head: headRefOid,
    ...(missing > 0 && { warning: `GitHub left out ${count(missing, "file")} of this change.` }),
    files,
  };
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
  return { url, host: host.toLowerCase(), path: `repos/${repository}/pulls/${number}` };
}

async function view(place: GhContext, { url }: Address): Promise<z.output<typeof viewSchema>> {
  const fields = Object.keys(viewSchema.shape).join(",");
  return viewSchema.parse(JSON.parse(await gh(place, ["pr", "view", url, "--json", fields])));
}

async function readDiff(place: GhContext, address: Address): Promise<ChangedFile[]> {
  try {
    return parseFiles(await gh(place, ["pr", "diff", address.url, "--color=never"], DOWNLOAD));
  } catch (error) {
    const isTooLarge = error instanceof GhError && error.stderr.includes("HTTP 406");
    if (!isTooLarge) throw error;
    return readFileByFile(place, address);
  }
}

/** The diff endpoint stops at 300 files or 20,000 lines. The list of files goes up to 3,000. */
async function readFileByFile(place: GhContext, { host, path }: Address): Promise<ChangedFile[]> {
  const args = ["api", "--hostname", host, "--paginate", "--slurp", `${path}/files`];
  const reply: unknown = JSON.parse(await gh(place, args, DOWNLOAD));
  const pages = z.array(z.array(listedFileSchema)).parse(reply);
  return pages.flat().map(({ filename, previous_filename, status, patch }) => ({
    path: filename,
    oldPath: status === "renamed" ? previous_filename : undefined,
    status: LISTED_STATUSES[status] ?? "modified",
    remark: patch ? undefined : "GitHub sent no lines: the file is binary, too large or unchanged",
    ...contentOf(parseHunks(patch ?? "")),
  }));
}
