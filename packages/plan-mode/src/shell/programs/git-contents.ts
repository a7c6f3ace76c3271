// The ways in which git prints a file whatever its attributes say.
import { relative, resolve } from "node:path";
import { Readable } from "node:stream";
import { isSecretPath } from "@pugi/host/reading/secrets";
import type { Parsed } from "../flags.ts";
import { PathRefusal } from "../paths.ts";
import { Refusal } from "../refusal.ts";
import type { Context, Job } from "../rule.ts";
import { type Checkout, findCheckout, withFilesHidden } from "../run/hide-files.ts";
import { capture } from "../run/streams.ts";
import { askGit } from "../run/tame-git.ts";
import { fillUnknown } from "../syntax/unknown.ts";

const INSTEAD = "Use `git log --stat -- PATH`.";

/** `COMMIT:PATH` or `:STAGE:PATH`, but no pathspec such as `:!PATH`. Braces can hold a colon. */
const OBJECT_PATH = /^(?!:[!^(])(?::\d|(?:\{[^}]*\}|[^:])*):(.*)/s;

/** Wraps the job of a git command that can print what files hold. */
export function guardContents(name: string, targets: string[], parsed: Parsed, job: Job): Job {
  const namesFile = (target: string) => name === "blame" || OBJECT_PATH.test(target);
  const files = targets.filter(namesFile);
  const secret = [...files, ...parsed.values("-L")].find((file) =>
    isSecretPath(fillUnknown(file, "_").replaceAll(":", "/")),
  );
  if (secret) throw new PathRefusal(secret, "may hold secrets", INSTEAD);
  if (name === "grep" && files[0] !== undefined) {
    const problem = "would make git grep search secret files too";
    throw new Refusal(files[0], problem, "Write it as `COMMIT -- PATH`.");
  }

  return async (outer) => {
    const [checkout] = await Promise.all([findCheckout(outer), checkNoBareIds(targets, outer)]);
    for (const file of files) checkNotIgnored(name, file, checkout, outer);
    const context = await withFilesHidden(checkout, outer);
    const tracesLines = name !== "blame" && parsed.has("-L");
    return tracesLines ? traceLines(job, checkout, context) : job(context);
  };
}

async function checkNoBareIds(targets: string[], context: Context): Promise<void> {
  const names = targets.map((target) => target.split(/[:\n]/)[0] ?? "").filter(Boolean);
  const ends = names.flatMap((name) => name.split(/\.{2,3}/));
  if (ends.length === 0) return;

  const stdin = Readable.from(ends.map((name) => `${name}\n`));
  const types = await askGit(["cat-file", "--batch-check=%(objecttype)"], context, stdin);
  const index = types.split("\n").findIndex((type) => type === "blob" || type === "tree");
  if (index < 0) return;
  const problem = "names contents without a path, so they could be a secret file's";
  throw new Refusal(ends[index] ?? "", problem, "Use `git show COMMIT:PATH`.");
}

function checkNotIgnored(name: string, file: string, checkout: Checkout, context: Context): void {
  const { top, ignored } = checkout;
  const written = name === "blame" ? file : (OBJECT_PATH.exec(file)?.[1] ?? "");
  const from = name === "blame" || /^\.\.?\//.test(written) ? context.scope.cwd : top;
  const path = relative(top, resolve(from, written));
  if (ignored.some((each) => isWithin(path, each))) {
    throw new PathRefusal(file, "is ignored by git", INSTEAD);
  }
  // Below COMMIT:FOLDER, git matches attributes against paths that lack the folder.
  if (name.startsWith("diff") && ignored.some((each) => isWithin(each, path))) {
    throw new PathRefusal(file, "holds ignored files", "Write it as `COMMIT -- FOLDER`.");
  }
}

/** `git log -L` follows renames, as from `.env` to `.env.example`, so its output is read first. */
async function traceLines(job: Job, { ignored }: Checkout, context: Context): Promise<number> {
  const { text, status } = await capture(job, context);
  for (const [, path = ""] of text.matchAll(/diff --git "?a\/(.+?)"? "?b\//g)) {
    if (isSecretPath(path) || ignored.some((each) => isWithin(path, each))) {
      throw new PathRefusal(path, "held these lines, and is secret or ignored", INSTEAD);
    }
  }
  context.stdout.write(text);
  return status;
}

function isWithin(path: string, folder: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}
