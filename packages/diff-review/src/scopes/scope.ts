import { isAbsolute } from "node:path";
import { UsageError } from "@pugi/toolkit/errors";
import { resolveCommit } from "../helpers/git/repository.ts";
import { exists, projectPath, type Project } from "../project.ts";

export const SCOPES = {
  unreviewed: "since your last review",
  turn: "since your last prompt",
  session: "since the session began",
  uncommitted: "since the last commit",
  staged: "staged for the next commit",
  branch: "since this branch left the main one",
  commit: "in the last commit",
};

export interface Scope {
  name: keyof typeof SCOPES | "range";
  /** Which turn, base branch, commit or range. Each but a range has a default. */
  argument?: string;
  /** From the root. With none, every file is compared. */
  paths: string[];
}

const TURN = /^[0-9a-f]+$/;
/** Two or three dots that are not a folder's parent. */
const RANGE = /(?<![/.]|^\.?)\.{2,3}(?![/.])|^\.{2,3}[^/.]/;

export function isScopeName(word: string): word is keyof typeof SCOPES {
  return Object.hasOwn(SCOPES, word);
}

/** Takes `[SCOPE [ARGUMENT]] [PATH...]`. A word that is both a commit and a path is the commit. */
export async function parseScope(project: Project, words: string[]): Promise<Scope> {
  const rest = words.filter((word) => word !== "--");
  const [first = "", second] = rest;
  const scope: Scope = { name: "unreviewed", paths: [] };
  if (isScopeName(first)) {
    scope.name = first;
    rest.shift();
    if (second !== undefined && (await isArgument(project, first, second))) {
      scope.argument = rest.shift();
    }
  } else if (RANGE.test(first) && !isAbsolute(first) && !exists(project.cwd, first)) {
    scope.name = "range";
    scope.argument = rest.shift();
  }
  const paths = await Promise.all(rest.map((word) => projectPath(project, word)));
  return { ...scope, paths: paths.includes("") ? [] : paths };
}

async function isArgument(project: Project, name: Scope["name"], word: string): Promise<boolean> {
  if (name === "turn") return TURN.test(word) && !exists(project.cwd, word);
  if (name !== "branch" && name !== "commit") return false;
  if (!exists(project.cwd, word)) return true;
  return (await resolveCommit(await project.repository(), word)) !== undefined;
}

/** For a path that neither exists nor is in the diff. It is as likely a mistyped scope. */
export function unknownPath(path: string): UsageError {
  return new UsageError(
    `"${path}" is neither a scope nor a file.`,
    `The scopes are ${Object.keys(SCOPES).join(", ")} and FROM...TO. A branch or a commit goes after "branch" or "commit".`,
  );
}
