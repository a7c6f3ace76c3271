import { UserError } from "@pugi/toolkit/errors";

/** There is no pull request, or no token, so no earlier run can have left anything either. */
export class CannotComment extends UserError {
  override name = "CannotComment";
}

/** A pull request on GitHub, or a merge request on GitLab. Bodies are Markdown. */
export interface PullRequest {
  read(): Promise<Conversation>;
  /** Whether this user may push to the repository. */
  canWrite(user: User): Promise<boolean>;
  /** The forge's own diff, which decides the lines that a thread can be on. */
  files(commit: string): Promise<ChangedFile[]>;
  /** `body` is told which threads the forge refused, so that it can hold what they said. */
  postReview(
    commit: string,
    threads: NewThread[],
    body: (refused: NewThread[]) => string,
  ): Promise<void>;
  postComment(body: string): Promise<void>;
  editComment(comment: Comment, body: string): Promise<void>;
  reply(thread: Thread, body: string): Promise<void>;
  /** Does nothing where the token may not. */
  setResolved(thread: Thread, isResolved: boolean): Promise<void>;
  /** Of several runs that add the gate's reaction at once, it `isNew` for just one. */
  addReaction(): Promise<Reaction>;
  removeReaction(id: string): Promise<void>;
  /** The language of a code block that offers to replace the anchor's lines. */
  suggestionLanguage(anchor: Anchor): string;
  fileLink(commit: string, path: string): string;
}

export interface Conversation {
  /** The newest commit of the pull request. */
  head: string;
  baseBranch?: string;
  /** By the forge's clock. A comment that is newer than this was written about that commit. */
  headSince: number;
  /** A plain comment or a review's text is a thread of one comment. */
  threads: Thread[];
}

export interface Thread {
  id: string;
  isResolved: boolean;
  /** Oldest first. */
  comments: [Comment, ...Comment[]];
}

export interface Comment {
  id: string;
  url: string;
  body: string;
  author: User;
  createdAt: number;
  /** Whether the account of our token wrote it. */
  isOurs: boolean;
  /** Set when someone other than its author has changed it. */
  editedBy?: string;
}

export interface Reaction {
  id: string;
  isNew: boolean;
}

export interface User {
  id: string;
  name: string;
}

export interface ChangedFile {
  path: string;
  oldPath: string;
  /** Its hunks. Empty for a file that the forge does not show. */
  patch: string;
}

export interface NewThread {
  anchor: Anchor;
  body: string;
}

/** A line of the forge's diff. One that is unchanged has both numbers. */
export interface Anchor extends Omit<ChangedFile, "patch"> {
  oldLine?: number;
  newLine?: number;
  /** How many lines above it the thread covers too. */
  linesAbove: number;
}
