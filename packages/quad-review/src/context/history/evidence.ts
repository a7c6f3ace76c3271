import type { Excerpt } from "./compare/excerpt.ts";

export type Strength = "strong" | "hint";

/** A commit on the first-parent history of the base. */
export interface PastCommit {
  /** The full id. */
  commit: string;
  /** From a squash or merge subject. */
  pr?: number;
  /** For a merge commit, the pull request's title. */
  title: string;
  /** YYYY-MM-DD. */
  date: string;
  titledAsFix: boolean;
  /** The changed files that it touched, under the names that they have in the change. */
  files: string[];
}

/** A past commit whose change the diff reverses. */
export interface HistoryMatch extends PastCommit, Excerpt {
  strength: Strength;
  /** The change's own commit messages say that it is a revert. */
  declaredRevert: boolean;
  /** Tests that the past commit added, and that the diff deletes or skips. */
  droppedTests: { file: string; name: string }[];
}

export interface History {
  /** Best first. */
  hits: HistoryMatch[];
  /** The latest commits that touched the changed files, newest first. Never a shallow boundary. */
  recent: PastCommit[];
  /** The clone ends before the history does. */
  shallow: boolean;
  /** The search stopped at its deadline, so older commits went unread. */
  deadlineReached: boolean;
}
