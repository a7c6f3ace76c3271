import type { FileChange } from "../helpers/git/changes.ts";
import { emptyTree, type Repository } from "../helpers/git/repository.ts";
import { blocksOf } from "./blocks.ts";
import { type Edit, mirrored, sizeOf, toEdit } from "./edits.ts";
import type { History, Hit, PastCommit } from "./evidence.ts";
import { isSearched } from "./languages.ts";
import { followFiles, type Touch } from "./lineage.ts";
import { readPatches } from "./patches.ts";
import { readTimeline } from "./timeline.ts";
import { declaresRevert, isTitledAsFix } from "./titles.ts";

const RECENT_COMMITS = 20;

export async function searchHistory(
  repository: Repository,
  change: { base: string; files: FileChange[]; messages: string[] },
  { deadlineMs }: { deadlineMs: number },
): Promise<History> {
  const deadline = AbortSignal.timeout(deadlineMs);
  const isFirst = change.base === emptyTree(repository);
  const timeline = isFirst ? [] : await readTimeline(repository, change.base, deadline);
  const files = change.files.filter((file) => !file.binary && isSearched(file.path));
  const ours = files.flatMap(({ path, hunks }) =>
    blocksOf(hunks).map((block) => toEdit(path, block)),
  );

  const hits: Hit[] = [];
  for await (const past of readPatches(repository, followFiles(timeline, files), deadline)) {
    const theirs = [...past.blocks].flatMap(([file, blocks]) =>
      blocks.map((block) => toEdit(file, block)),
    );
    const pairs = theirs.flatMap((their) => {
      const pair = ours.find(
        (our) =>
          our.file === their.file &&
          mirrored(our, their) > Math.max(sizeOf(our), sizeOf(their)) / 2,
      );
      return pair ? [{ their, our: pair, undone: mirrored(pair, their) }] : [];
    });
    const cover =
      pairs.reduce((sum, { undone }) => sum + undone, 0) /
      theirs.reduce((sum, edit) => sum + sizeOf(edit), 0);
    if (!pairs[0] || cover < 0.5) continue;
    const commit = toPastCommit(past);
    const { our, their } = pairs[0];
    hits.push({
      ...commit,
      strength: cover >= 0.9 && commit.titledAsFix ? "strong" : "hint",
      file: our.file,
      line: our.line,
      theirs: linesOf(their),
      ours: linesOf(our),
      declaredRevert: change.messages.some(declaresRevert),
      droppedTests: [],
    });
  }
  return {
    hits: hits.toSorted((a, b) => b.strength.localeCompare(a.strength)),
    recent: followFiles(timeline, change.files).slice(0, RECENT_COMMITS).map(toPastCommit),
    shallow: repository.isShallow,
    deadlineReached: deadline.aborted,
  };
}

function linesOf({ removed, added }: Edit): string[] {
  return [...removed.map((text) => `-${text}`), ...added.map((text) => `+${text}`)];
}

function toPastCommit({ step: { commit, pr, title, date }, names }: Touch): PastCommit {
  return { commit, pr, title, date, titledAsFix: isTitledAsFix(title), files: [...names.values()] };
}
