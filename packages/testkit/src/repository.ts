import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { SYSTEM_PATH } from "./environment.ts";
import { scratchFolder } from "./scratch.ts";

/** Content by path; `null` deletes the file. */
export type Files = Record<string, string | Uint8Array | null>;

const GIT_ENVIRONMENT = {
  PATH: SYSTEM_PATH,
  GIT_CONFIG_NOSYSTEM: "1",
  // A large commit starts a gc, which would otherwise go on under the test and its clean-up.
  GIT_CONFIG_COUNT: "1",
  GIT_CONFIG_KEY_0: "gc.autoDetach",
  GIT_CONFIG_VALUE_0: "false",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

/** A real git repository in a scratch folder. */
export class TestRepository {
  readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  /** Runs git and returns its output without the last line break. */
  git(...args: string[]): string {
    const options = { cwd: this.root, env: GIT_ENVIRONMENT, maxBuffer: Infinity };
    return execFileSync("git", args, { ...options, encoding: "utf8", stdio: "pipe" }).trimEnd();
  }

  path(name: string): string {
    return join(this.root, name);
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  write(files: Files): void {
    writeFiles(this.root, files);
  }

  /** Writes the files, commits everything and returns the commit's id. */
  commit(message: string, files: Files = {}): string {
    this.write(files);
    this.git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--message", message);
    return this.git("rev-parse", "HEAD");
  }

  clone(...flags: string[]): TestRepository {
    const root = scratchFolder("clone");
    this.git("clone", "--quiet", ...flags, pathToFileURL(this.root).href, root);
    return new TestRepository(root);
  }
}

/** A repository on `main`, with the files as its first commit, or with no commit at all. */
export function createRepository(files?: Files): TestRepository {
  const repository = new TestRepository(scratchFolder("repo"));
  repository.git("init", "--quiet", "--initial-branch=main", "--template=");
  if (files) repository.commit("Start", files);
  return repository;
}

export function writeFiles(root: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    if (content === null) {
      rmSync(path, { recursive: true, force: true });
    } else {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
  }
}
