import { UsageError } from "@pugi/toolkit/errors";

export const SCOPES = {
  unreviewed: "since your last review",
  turn: "since your last prompt",
  session: "since the session began",
  staged: "staged for the next commit",
  branch: "since this branch left the main one",
};

export interface Scope {
  name: keyof typeof SCOPES;
  /** For `branch`. Without it, the repository's main branch. */
  ref?: string;
}

export function parseScope([word = "unreviewed", ...rest]: string[]): Scope {
  const name = (Object.keys(SCOPES) as Scope["name"][]).find((known) => known === word);
  if (name === undefined) {
    throw new UsageError(
      `"${word}" is not a scope.`,
      `Use unreviewed, turn, session, staged or branch REF, as in "branch ${word}".`,
    );
  }
  const extra = rest[name === "branch" ? 1 : 0];
  if (extra !== undefined) {
    throw new UsageError(`Unexpected "${extra}" after ${name}.`, "Remove it.");
  }
  return { name, ref: rest[0] };
}
