// What the fake GitHub and the fake GitLab share: a real repository, and what people said about it.

import type { Files, TestRepository } from "../repository.ts";

export interface FakeComment {
  id: number;
  author: string;
  body: string;
  createdAt: string;
  edit?: { by: string; at: string };
}

export interface FakeThread {
  /** A `review` is the text of one of GitHub's, and an `inline` thread is on a line. */
  kind: "comment" | "review" | "inline";
  id: string;
  anchor?: { path: string; line: number; startLine?: number; side: "old" | "new" };
  isResolved: boolean;
  comments: [FakeComment, ...FakeComment[]];
}

export interface DiffLine {
  oldLine?: number;
  newLine?: number;
  hunk: number;
}

export interface FakeFile {
  path: string;
  oldPath: string;
  patch: string;
  lines: DiffLine[];
}

/** What starts a job. A `fork` gets a token that can only read, or none. */
export interface Trigger {
  name?: string;
  kind?: "push" | "fork" | "queue";
}

/** Running it twice is "Re-run job": the same event, on a new machine. */
export interface FakeJob {
  env: Record<string, string>;
  checkOut(): TestRepository;
}

export interface FakeForge extends AsyncDisposable {
  pullRequest: FakePullRequest;
  /** The account that the job's token belongs to. */
  bot: string;
  trigger(trigger?: Trigger): FakeJob;
  /** The requests that the real one would have refused, or obeyed to someone's harm. */
  faults: string[];
}

/** Whoever is not listed is a stranger. */
export const ROLES: Record<string, "admin" | "write" | "read" | undefined> = {
  maintainer: "admin",
  author: "write",
  reader: "read",
};

/** The branch `feature` of a repository, to be merged into `main`. */
export class FakePullRequest {
  readonly number = 7;
  readonly repository: TestRepository;
  title = "Add refunds";
  description = "Customers can get their money back.";
  /** What the forge reports as the base. Jobs are always started against `main`. */
  baseBranch = "main";
  threads: FakeThread[] = [];
  /** Of a REST list. Fewer than the 100 of a real forge, so that a client has to turn pages. */
  pageSize = 2;
  /** The name of each reaction of the job's account, by its id. */
  readonly reactions = new Map<number, string>();
  readonly pushes: { head: string; at: string }[] = [];
  #seconds = 0;
  #lastId = 3_000_000_000;

  constructor(repository: TestRepository) {
    this.repository = repository;
    repository.git("checkout", "--quiet", "-B", "feature");
  }

  get head(): string {
    return this.repository.git("rev-parse", "feature");
  }

  get base(): string {
    return this.repository.git("rev-parse", "main");
  }

  /** The time of the latest thing that happened. Each takes a second. */
  get updatedAt(): string {
    return new Date(Date.UTC(2027, 0, 1, 0, 0, this.#seconds)).toISOString();
  }

  push(message: string, files: Files = {}): void {
    this.repository.commit(message, files);
    this.#recordPush();
  }

  /** Someone else's work lands. */
  advanceBase(message: string, files: Files): void {
    this.repository.git("checkout", "--quiet", "main");
    this.repository.commit(message, files);
    this.repository.git("checkout", "--quiet", "feature");
  }

  rebase(): void {
    this.repository.git("rebase", "--quiet", "main");
    this.#recordPush();
  }

  forcePush(commit: string): void {
    this.repository.git("reset", "--quiet", "--hard", commit);
    this.#recordPush();
  }

  /** Makes the forge's test merge under this ref, and returns its id. */
  testMerge(ref: string): string {
    const { repository } = this;
    const tree = repository.git("merge-tree", "--write-tree", "main", "feature");
    const merge = repository.git("commit-tree", tree, "-p", "main", "-p", "feature", "-m", "Merge");
    repository.git("update-ref", ref, merge);
    return merge;
  }

  /** A whole clone of `main`, detached at the commit. */
  checkOut(commit: string): TestRepository {
    const clone = this.repository.clone("--single-branch", "--branch=main");
    clone.git("-c", "protocol.version=2", "fetch", "--quiet", "origin", commit);
    clone.git("checkout", "--quiet", "--detach", commit);
    return clone;
  }

  /** As forges show it, with three lines of context. */
  files(head: string = this.head): FakeFile[] {
    const diff = this.repository.git("-c", "core.quotePath=false", "diff", "-M", `main...${head}`);
    return diff.split(/^diff --git /m).flatMap((section) => {
      const [, oldPath, path] = /^a\/(.+) b\/(.+)/.exec(section) ?? [];
      const patch = /^@@ [^]*/m.exec(section)?.[0].replace(/\n$/, "") ?? "";
      return oldPath && path ? [{ path, oldPath, patch, lines: numberLines(patch) }] : [];
    });
  }

  say(author: string, body: string, more: Partial<FakeThread> = {}): FakeThread {
    const first = this.#newComment(author, body);
    const id = `thread${first.id}`;
    const thread: FakeThread = {
      kind: "comment",
      id,
      isResolved: false,
      comments: [first],
      ...more,
    };
    this.threads.push(thread);
    return thread;
  }

  reply(thread: FakeThread, author: string, body: string): FakeComment {
    const comment = this.#newComment(author, body);
    thread.comments.push(comment);
    return comment;
  }

  edit(comment: FakeComment, by: string, body: string): void {
    Object.assign(comment, { body, edit: { by, at: this.#tick() } });
  }

  /** An account has one reaction of each name. */
  react(name: string): { id: number; isNew: boolean } {
    const [known] = [...this.reactions].find((reaction) => reaction[1] === name) ?? [];
    const id = known ?? ++this.#lastId;
    this.reactions.set(id, name);
    return { id, isNew: known === undefined };
  }

  delete(thread: FakeThread): void {
    this.threads = this.threads.filter((other) => other !== thread);
  }

  #newComment(author: string, body: string): FakeComment {
    return { id: ++this.#lastId, author, body, createdAt: this.#tick() };
  }

  #recordPush(): void {
    this.repository.git("update-ref", `refs/pull/${this.number}/head`, this.head);
    this.pushes.push({ head: this.head, at: this.#tick() });
  }

  #tick(): string {
    this.#seconds++;
    return this.updatedAt;
  }
}

function numberLines(patch: string): DiffLine[] {
  return patch.split(/^(?=@@ )/m).flatMap((text, hunk) => {
    const [header = "", ...rows] = text.split("\n");
    let [oldLine = 0, newLine = 0] = /-(\d+).*?\+(\d+)/.exec(header)?.slice(1).map(Number) ?? [];
    return rows
      .filter((row) => /^[-+ ]/.test(row))
      .map((row) => ({
        oldLine: row.startsWith("+") ? undefined : oldLine++,
        newLine: row.startsWith("-") ? undefined : newLine++,
        hunk,
      }));
  });
}
