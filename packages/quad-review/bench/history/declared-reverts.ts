import type { LogEntry } from "../../src/context/history/log/entry.ts";
import { declaresRevert, isTitledAsFix } from "../../src/context/history/log/titles.ts";
import { isSearched } from "../../src/context/history/text/searched-paths.ts";
import type { Repository } from "../../src/helpers/git/repository.ts";
import { git } from "../../src/helpers/git/run.ts";
import type { Case } from "./constructed-cases.ts";

/** Real commits titled as reverts that name an earlier commit, with which they share a searched file. */
export async function* declaredReverts(
  repository: Repository,
  timeline: LogEntry[],
): AsyncGenerator<Case> {
  for (const [index, revert] of timeline.entries()) {
    if (!declaresRevert(revert.title)) continue;
    const message = await git(repository, ["log", "-1", "--format=%B", revert.commit]);
    const id = /This reverts commit (\w{7,})/.exec(message)?.[1];
    const pr = /#(\d+)/.exec(revert.title)?.[1];
    const earlier = timeline.slice(index + 1);
    const undone =
      earlier.find((entry) => id !== undefined && entry.commit.startsWith(id)) ??
      earlier.find((entry) => entry.pr === Number(pr));
    if (!undone?.paths.some((path) => isSearched(path) && revert.paths.includes(path))) continue;
    const kind = isTitledAsFix(undone) ? "declaredFix" : "declaredOther";
    yield { kind, base: revert.parent, head: revert.commit, undone: undone.commit };
  }
}
