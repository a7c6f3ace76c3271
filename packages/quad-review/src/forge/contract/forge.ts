/** The service that hosts the repository. An ability that it lacks is absent. */
export interface Forge {
  /** The repository's web address, if it has one. */
  url?: string;
  /** The page of a pull request where one is known, and otherwise of the commit. */
  link(change: { commit: string; pr?: number }): string | undefined;
  pastReviews?: PastReviews;
  /** Writes into our comment on the pull request, and makes that comment if need be. */
  updateComment(markdown: string): Promise<void>;
  jobLog?: JobLog;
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
