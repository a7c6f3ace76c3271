// Generated copy of packages/helpers/src/git/run.ts. Edit that file and run `pnpm sync`.
import { spawn } from "node:child_process";
import { hasCode, UserError } from "@pugi/toolkit/errors";
import { gitProgram } from "@pugi/toolkit/find-program";
import { gitEnvironment } from "@pugi/toolkit/git-environment";

export interface GitContext {
  /** The folder to run in. */
  root: string;
  signal?: AbortSignal;
  /** For every call in this repository, such as another object folder. */
  env?: Record<string, string>;
}

export interface GitOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  /** Exit codes other than 0 that are an answer, such as 1 from `merge-base`. */
  answers?: number[];
}

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** Settings that would change what we parse, start a program or write to the repository. */
const FIXED_SETTINGS = [
  "color.ui=false",
  "core.fsmonitor=false",
  "core.ignoreStat=false",
  "core.quotePath=true",
  "core.splitIndex=false",
  "core.useReplaceRefs=false",
  "diff.autoRefreshIndex=false",
  "diff.indentHeuristic=true",
  "diff.suppressBlankEmpty=false",
  "i18n.logOutputEncoding=UTF-8",
  "log.follow=false",
  "log.showRoot=true",
  "log.showSignature=false",
].flatMap((setting) => ["-c", setting]);

/** Git's output as text. A failed call is an error, never empty output. */
export async function git(
  context: GitContext,
  args: string[],
  options?: GitOptions,
): Promise<string> {
  return (await gitBytes(context, args, options)).toString();
}

/** The fields of a `-z` listing. */
export async function gitList(
  context: GitContext,
  args: string[],
  options?: GitOptions,
): Promise<string[]> {
  return (await git(context, args, options)).split("\0").slice(0, -1);
}

export async function gitBytes(
  context: GitContext,
  args: string[],
  options?: GitOptions,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of gitStream(context, args, options)) {
    size += chunk.length;
    if (size > MAX_OUTPUT_BYTES) {
      throw new UserError(
        `git ${subcommand(args)} printed more than ${MAX_OUTPUT_BYTES / 1024 / 1024} MB.`,
        "Choose a smaller change, or add generated files to .gitignore.",
      );
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Git's output as it arrives. Leaving the loop early stops git. */
export async function* gitStream(
  { root, signal, env: contextEnv }: GitContext,
  args: string[],
  { input, env, answers = [] }: GitOptions = {},
): AsyncGenerator<Buffer> {
  const child = spawn(gitProgram(), [...FIXED_SETTINGS, ...args], {
    cwd: root,
    env: { ...gitEnvironment(), ...contextEnv, ...env },
    signal,
  });
  const ended = new Promise<Error | number | null>((resolve) => {
    child.on("error", resolve).on("close", resolve);
  });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr += text));
  // When git leaves its input unread, its exit code says why.
  child.stdin.on("error", () => {}).end(input);

  try {
    yield* child.stdout as AsyncIterable<Buffer>;
    const end = await ended;
    signal?.throwIfAborted();
    if (hasCode(end, "ENOENT")) {
      throw new UserError(
        `git could not be started in ${root}.`,
        "Check that this folder still exists.",
      );
    }
    if (end instanceof Error) throw end;
    if (end !== 0 && !answers.includes(end ?? -1)) throw new GitError(args, stderr);
  } finally {
    child.kill();
  }
}

export class GitError extends UserError {
  override name = "GitError";
  readonly stderr: string;

  constructor(args: string[], stderr: string) {
    const reason = stderr.trim() || "it gave no reason";
    super(
      `git ${subcommand(args)} failed (${reason}).`,
      "Run `git status` in the repository to see whether git itself works there.",
    );
    this.stderr = stderr;
  }
}

function subcommand(args: string[]): string | undefined {
  return args.find((arg, index) => !arg.startsWith("-") && args[index - 1] !== "-c");
}

/** A pathspec that means just this path, even if it holds `*` or starts with a colon. */
export function literalPath(path: string): string {
  return `:(literal)${path}`;
}
