// The ways in which git prints a file whatever its attributes say.

import { resolve } from "node:path";
import { isSecretPath } from "@pugi/toolkit/reading/secrets";
import type { ParsedArgs } from "../policy/flags.ts";
import { PathRefusal } from "../policy/paths.ts";
import type { RunContext, ShellJob } from "../policy/rule.ts";
import { capture } from "../run/streams.ts";
import { Refusal } from "../syntax/refusal.ts";
import { fillUnknown } from "../syntax/unknown.ts";
import { queryGit } from "./hardening.ts";
import { type MaskedCheckout, hideFiles } from "./hide-files.ts";

const INSTEAD = "Use `git log --stat -- PATH`.";

/** `COMMIT:PATH` or `:STAGE:PATH`, but no pathspec such as `:!PATH`. */
const OBJECT_PATH = /^(?!:[!^(]).*:/s;

/** Git reads a name that ends so as the output of `git describe`, and opens the object with that id. */
const DESCRIBED = /-g[\da-f]{4,}([~^]|$)/i;

/** `-S` would confirm a guess at what a binary file holds, so it runs with converters on. */
export function needsConverters(name: string, { has }: ParsedArgs): boolean {
  return name !== "grep" && has("-S");
}

/** Wraps the job of a git command that can print what files hold. */
export function guardContents(
  name: string,
  targets: string[],
  parsed: ParsedArgs,
  job: ShellJob,
): ShellJob {
  const names = targets.flatMap(objectNames);
  const inCommits = names.filter((each) => OBJECT_PATH.test(each));
  const traced = name === "blame" || name === "grep" ? [] : parsed.values("-L");
  const inFolder = name === "blame" ? targets : traced.flatMap(afterEachColon);

  const secret = [...inCommits, ...inFolder].find((file) =>
    isSecretPath(fillUnknown(file, "_").replaceAll(":", "/")),
  );
  if (secret) throw new PathRefusal(secret, "may hold secrets", INSTEAD);
  if (name === "grep" && inCommits[0] !== undefined) {
    const problem = "would make git grep search secret files too";
    throw new Refusal(inCommits[0], problem, "Write it as `COMMIT -- PATH`.");
  }

  return async (outer) => {
    await checkObjects(name, names, outer);
    const checkout = await hideFiles(outer, needsConverters(name, parsed));
    const { cwd } = outer.scope;
    const hidden = await checkout.findHidden([
      ...inFolder.map((path) => resolve(cwd, path)),
      ...inCommits
        .flatMap(afterEachColon)
        .map((path) => resolve(/^\.\.?\//.test(path) ? cwd : checkout.top, path)),
    ]);
    if (hidden !== undefined) throw new PathRefusal(hidden, "is ignored by git", INSTEAD);
    return traced.length > 0 ? traceLines(job, checkout) : job(checkout.context);
  };
}

/** What git may take an operand for: one object, perhaps negated, or the two ends of a range. */
function objectNames(operand: string): string[] {
  const ends = /^(.*?)\.{2,3}(.*)/s.exec(operand)?.slice(1) ?? [];
  return [operand.replace(/^\^/, ""), ...ends].filter(Boolean);
}

/** A date, a pattern or the path itself can hold a colon, so any of them may be where it starts. */
function afterEachColon(word: string): string[] {
  return Array.from(word.matchAll(/:/g), ({ index }) => word.slice(index + 1));
}

/** Attributes go by a file's whole path, so git must not be handed contents without it. */
async function checkObjects(command: string, names: string[], context: RunContext): Promise<void> {
  const types = await typesOf([...names, ...names.map(commitOf)], context);
  const isContents = (name: string) => /^(blob|tree)$/.test(types.get(name) ?? "");

  for (const name of names) {
    if (isContents(commitOf(name)) || (isContents(name) && DESCRIBED.test(name))) {
      const problem = "names contents without a path, so they could be a secret file's";
      throw new Refusal(name, problem, "Use `git show COMMIT:PATH`.");
    }
    if (command.startsWith("diff") && types.get(name) === "tree") {
      throw new PathRefusal(name, "may hold ignored files", "Write it as `COMMIT -- FOLDER`.");
    }
  }
}

/** Where a name should have its commit, followed through any tag. */
function commitOf(name: string): string {
  return `${name.split(":")[0]}^{}`;
}

async function typesOf(names: string[], context: RunContext): Promise<Map<string, string>> {
  if (names.length === 0) return new Map();
  const broken = names.find((name) => name.includes("\n"));
  if (broken) throw new Refusal(broken, "holds a line break", "Give each name as its own word.");
  const types = await queryGit(["cat-file", "--batch-check=%(objecttype)"], context, names);
  return new Map(names.map((name, index) => [name, types[index] ?? ""]));
}

/** `git log -L` follows renames, as from `.env` to `.env.example`, so its output is read first. */
async function traceLines(job: ShellJob, checkout: MaskedCheckout): Promise<number> {
  const { top, context } = checkout;
  const { text, status } = await capture(job, context);
  const headers = text.matchAll(/diff --git "?a\/(.+?)"? "?b\//g);
  const hidden = await checkout.findHidden(
    Array.from(headers, ([, path = ""]) => resolve(top, path)),
  );
  if (hidden !== undefined) {
    throw new PathRefusal(hidden, "held these lines, and is secret or ignored", INSTEAD);
  }
  context.stdout.write(text);
  return status;
}
