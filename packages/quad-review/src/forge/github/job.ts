import { UserError } from "@pugi/toolkit/errors";
import { readText } from "@pugi/toolkit/storage/files";
import { parseJson } from "@pugi/toolkit/text/json";
import * as z from "zod";
import type { CiJob, JobChange } from "../contract/forge.ts";
import { type GitHub, rest } from "./api.ts";
import { actionsLog } from "./log.ts";

const sideSchema = z
  .object({
    sha: z.string(),
    ref: z.string(),
    repo: z.object({ full_name: z.string().optional() }).nullable(),
  })
  .partial();

const pullRequestSchema = z
  .object({
    number: z.int(),
    title: z.string(),
    body: z.string().nullable(),
    updated_at: z.string(),
    base: sideSchema,
    head: sideSchema,
  })
  .partial();

/** A workflow run or a check. It lists no pull request that comes from a fork. */
const runSchema = z.object({
  head_sha: z.string(),
  pull_requests: z.array(pullRequestSchema.nullable()).default([]),
});

/** The parts of an event that say what is under review. */
const eventSchema = z
  .object({
    pull_request: pullRequestSchema,
    /** A comment on a pull request comes as one on an issue, without any commit. */
    issue: pullRequestSchema.extend({ pull_request: z.object({}).optional() }),
    merge_group: z
      .object({ base_sha: z.string(), head_sha: z.string(), head_ref: z.string() })
      .partial(),
    workflow_run: runSchema,
    check_run: runSchema,
    check_suite: runSchema,
    before: z.string(),
    repository: z.object({ default_branch: z.string().optional() }),
  })
  .partial();

type Event = z.output<typeof eventSchema>;
type EventPullRequest = z.output<typeof pullRequestSchema>;

export interface GitHubJob extends CiJob {
  number?: number;
  /** When the event was sent. */
  sentAt?: string;
}

export function isActions(): boolean {
  return process.env.GITHUB_ACTIONS === "true";
}

export function isGitHubJob(): boolean {
  return isActions() || Boolean(process.env.GITHUB_EVENT_PATH || process.env.GITHUB_BASE_REF);
}

export async function readJob(github: GitHub): Promise<GitHubJob> {
  const { GITHUB_WORKFLOW, GITHUB_JOB, GITHUB_RUN_ID } = process.env;
  const event = await readEvent();
  const pullRequest = pullRequestOf(event);
  const queued = /\/pr-(\d+)-\w+$/.exec(event.merge_group?.head_ref ?? "")?.[1];
  const { host, owner, name } = github;
  return {
    name: [GITHUB_WORKFLOW, GITHUB_JOB].filter(Boolean).join(" / "),
    url: GITHUB_RUN_ID && `https://${host}/${owner}/${name}/actions/runs/${GITHUB_RUN_ID}`,
    number: queued === undefined ? pullRequest?.number : Number(queued),
    commit: runOf(event)?.head_sha ?? pullRequest?.head?.sha,
    baseBranch: pullRequest?.base?.ref,
    sentAt: pullRequest?.updated_at,
    pullRequest:
      pullRequest?.title === undefined
        ? undefined
        : { title: pullRequest.title, description: pullRequest.body ?? "" },
    lacksSecrets: lacksSecrets(event),
    isMergeQueue: event.merge_group !== undefined,
    change: (offline) => changeOf(github, event, offline),
    log: isActions() ? actionsLog : undefined,
  };
}

async function readEvent(): Promise<Event> {
  const path = process.env.GITHUB_EVENT_PATH;
  const event = eventSchema.safeParse(parseJson((path && (await readText(path))) || "{}"));
  if (event.success) return event.data;
  throw new UserError(
    `${path} is not an event of GitHub Actions.`,
    "Unset GITHUB_EVENT_PATH, or let the runner set it.",
  );
}

function runOf(event: Event): Event["workflow_run"] {
  return event.workflow_run ?? event.check_run ?? event.check_suite;
}

function pullRequestOf(event: Event): EventPullRequest | undefined {
  if (event.issue?.pull_request) return event.issue;
  return event.pull_request ?? runOf(event)?.pull_requests[0] ?? undefined;
}

function lacksSecrets({ pull_request: pullRequest }: Event): boolean {
  const { GITHUB_ACTOR, GITHUB_EVENT_NAME } = process.env;
  if (!pullRequest || GITHUB_EVENT_NAME === "pull_request_target") return false;
  const isFork = pullRequest.head?.repo?.full_name !== pullRequest.base?.repo?.full_name;
  return isFork || GITHUB_ACTOR === "dependabot[bot]";
}

/** The checkout is a test merge under `pull_request`, and the default branch under most others. */
async function changeOf(github: GitHub, event: Event, offline: boolean): Promise<JobChange> {
  const { GITHUB_BASE_REF, GITHUB_REF_NAME } = process.env;
  const named = pullRequestOf(event);
  const { number, base, head } =
    (event.issue?.pull_request ? await askFor(github, named?.number, offline) : named) ?? {};

  const branch = GITHUB_BASE_REF || base?.ref;
  // After a push to the default branch, that branch is HEAD itself.
  const isPushToDefault = GITHUB_REF_NAME === event.repository?.default_branch;
  const bases = [
    branch && `origin/${branch}`,
    base?.sha,
    event.merge_group?.base_sha,
    isPushToDefault && event.before?.replace(/^0+$/, ""),
  ];
  const commit = runOf(event)?.head_sha ?? event.merge_group?.head_sha ?? head?.sha;
  const source =
    number === undefined
      ? { name: event.merge_group ? "merge queue" : "triggering run", ref: commit ?? "" }
      : { name: `pull request ${number}`, ref: `refs/pull/${number}/head` };
  return {
    bases: bases.flatMap((name) => name || []),
    head: commit === undefined ? undefined : { commit, ...source },
  };
}

async function askFor(
  github: GitHub,
  number: number | undefined,
  offline: boolean,
): Promise<EventPullRequest> {
  if (!offline) return pullRequestSchema.parse(await rest(github, "GET", `pulls/${number}`));
  throw new UserError(
    "A comment's event names no commit, and --offline and --dry-run do not ask GitHub for it.",
    "Name the change as BASE...HEAD.",
  );
}
