import type { PullRequest } from "./pull-request.ts";

/** The service that hosts the repository. An ability that it lacks is absent. */
export interface Forge {
  /** The repository's web address, if it has one. */
  url?: string;
  /** The page of a pull request where one is known, and otherwise of the commit. */
  link(change: { commit: string; pr?: number }): string | undefined;
  pastReviews?: PastReviews;
  /** The job of the forge's own CI that we run in. */
  job?: CiJob;
  /** That of the job, or else of the current branch. Throws `CannotComment` if there is none. */
  openPullRequest(): Promise<PullRequest>;
  /** The file that makes its CI run the gate on each pull request. */
  workflow(plan: WorkflowPlan): Workflow;
}

/** A repository on a forge. */
export interface Remote {
  /** Such as `https://github.com`. */
  server: string;
  /** Such as `acme/shop`. */
  path: string;
}

export interface CiJob {
  /** The same in every run of this job, and different from that of the pull request's other jobs. */
  name: string;
  url?: string;
  /** The head of the pull request when the job was started. A re-run keeps it. */
  commit?: string;
  /** Likewise the branch that it was to be merged into. */
  baseBranch?: string;
  /** Untrusted text, as its author wrote it. */
  pullRequest?: { title: string; description: string };
  /** Whether the forge withholds the repository's secrets, as it does from a fork. */
  lacksSecrets: boolean;
  /** Whether the job tests a merge that waits in a queue, and not the pull request's own head. */
  isMergeQueue: boolean;
  /** May have to ask the forge, and refuses if `offline` forbids that. */
  change(offline: boolean): Promise<JobChange>;
  log?: JobLog;
}

export interface JobChange {
  /** The names under which the base may be found, best first. */
  bases: string[];
  /** Absent when the job is about whatever is checked out. */
  head?: JobHead;
}

export interface JobHead {
  commit: string;
  /** For people: `pull request 12`. */
  name: string;
  /** What to fetch in order to get it. */
  ref: string;
}

export interface WorkflowPlan {
  /** Where the job gets the gate: a repository's web address, and a commit or tag. */
  source: { repository: string; ref: string };
  /** Each with its value. None needs quoting. */
  flags: string[];
  /** The names of the environment variables that the seats need. */
  secrets: string[];
  variables: string[];
}

export interface Workflow {
  path: string;
  text: string;
  /** What is left for the user to do. */
  steps: string[];
}

export interface PastReviews {
  /** Merged pull requests that changed these paths, which finds those merged by rebase as well. */
  pullRequestsOn(base: string, paths: string[]): Promise<MergedPullRequest[]>;
  /** What people wrote in the reviews of each. Bots and hidden comments are left out. */
  comments(numbers: number[]): Promise<Map<number, string[]>>;
}

export interface MergedPullRequest {
  commit: string;
  pr: number;
  title: string;
  date: string;
  path: string;
}

/** The log of a CI job whose runner acts on what is printed. */
export interface JobLog {
  /** Text in which the runner finds no command, whatever the diff or a model put into it. */
  escape(output: string, isJson: boolean): string;
  /** The lines that make the runner show these, which come worst first. */
  annotate(annotations: Annotation[]): string[];
  writeSummary(markdown: string): Promise<void>;
}

export interface Annotation {
  level: "error" | "warning" | "note";
  file?: string;
  /** Only a line that is in the diff. */
  line?: number;
  title: string;
  message: string;
}
