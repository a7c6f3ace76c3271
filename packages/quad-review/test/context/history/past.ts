import { execFileSync } from "node:child_process";
import { createRepository } from "@pugi/testkit/repository";
import { structuredPatch } from "diff";
import { ReversalFinder } from "../../../src/context/history/compare/reversals.ts";
import { searchHistory } from "../../../src/context/history/search.ts";
import { toPatches } from "../../../src/context/history/text/edits.ts";
import { readChanges } from "../../../src/helpers/git/changes.ts";
import { openRepository } from "../../../src/helpers/git/repository.ts";

export const BROKEN = `import { load } from "./store.ts";

export function open(session, options) {
  const user = load(session.userId, options.region);
  audit("open", user.name, session.id);
  return user.documents;
}

export function close(session) {
  audit("close", session.id);
  session.end();
}
`;
export const GUARD = `  if (session.expiresAt < Date.now()) {
    throw new ExpiredError(session.id, "log in again");
  }
`;
export const FIXED = BROKEN.replace("  const user", `${GUARD}  const user`);
export const FIX_TITLE = "fix: refuse expired sessions (#12)";

/** A repository whose second commit adds a guard to a.ts. */
export function fixedRepository(title = FIX_TITLE) {
  const repo = createRepository({ "a.ts": BROKEN });
  return { repo, fix: repo.commit(title, { "a.ts": FIXED }) };
}

/** Searches for what the working tree undoes, once these files are written to it. */
export async function search(repo, files = {}, { messages = [], deadlineMs = 600_000 } = {}) {
  repo.write(files);
  const repository = await openRepository(repo.root);
  const base = repo.git("rev-parse", "HEAD");
  const changes = await readChanges(repository, { base, head: "worktree" }, { context: 10 });
  return searchHistory(repository, { base, files: changes.files, messages }, { deadlineMs });
}

/** Many commits in one git call, each of which adds a line to the file. */
export function addCommits(repo, path, count) {
  let text = repo.read(path);
  const commits = Array.from({ length: count }, (_, index) => {
    text += `export const setting${text.length} = ${index};\n`;
    return [
      "commit refs/heads/main",
      "committer Test <test@example.com> 1700000000 +0000",
      `data <<END\nfeat: add setting ${index}\nEND`,
      ...(index === 0 ? ["from refs/heads/main^0"] : []),
      `M 100644 inline ${path}`,
      `data <<END\n${text}END\n`,
    ].join("\n");
  });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: repo.root, input: commits.join("") });
  repo.git("reset", "--quiet", "--hard");
}

export function hunksOf(before, after) {
  return structuredPatch("", "", before, after, "", "", { context: 10 }).hunks;
}

/** Without git: how a change from `now` to `next` stands to a commit from `old` to `fixed`. */
export function compare({ old, fixed, now = fixed, next = old, path = "a.ts", title = "fix: it" }) {
  const patch = (before, after) => toPatches([{ path, hunks: hunksOf(before, after) }]);
  const related = { entry: { title, paths: [path] }, names: new Map([[path, path]]) };
  return new ReversalFinder(patch(now, next)).find(related, patch(old, fixed));
}
