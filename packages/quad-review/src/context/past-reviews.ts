import { explain, UserError } from "@pugi/toolkit/errors";
import * as z from "zod";
import type { Change } from "../change/change.ts";
import type { Setup } from "../change/setup.ts";
import type { Forge, PastReviews } from "../forge/contract/forge.ts";
import { type PastChange, pastChangeSchema } from "../record/past-change.ts";
import type { Cache } from "../store/cache.ts";
import { citation } from "./history/describe.ts";
import type { History, PastCommit } from "./history/evidence.ts";
import type { SearchedHistory } from "./read-history.ts";
import { keywordTest } from "./signals.ts";

export interface Gathered {
  pastChanges: PastChange[];
  /** Why the forge's part is missing, when it is. That is never the same as "no history". */
  gitHubProblem?: string;
}

export interface Sources {
  setup: Setup;
  change: Change;
  history: SearchedHistory;
  /** Absent when nothing may leave this machine. */
  forge?: Forge;
  cache: Cache;
}

const MAX_COMMENT_LINES = 20;
const MAX_COMMENT_LENGTH = 2000;

/** The past changes that the lens reads: those that the diff reverses, then the latest. */
export async function gatherPastChanges(sources: Sources): Promise<Gathered> {
  const { setup, history, forge, change } = sources;
  const { historicalPrLimit, changedFileLimit, historicalKeywordRegex } = setup.options;
  const local = choose(history, [], historicalPrLimit);
  const older = change.reviewedFiles.filter((file) => file.status !== "added");
  const names = older
    .slice(0, changedFileLimit)
    .map(({ path, oldPath = path }) => [oldPath, path] as const);
  if (!forge?.pastReviews || names.length === 0) return { pastChanges: local };

  const limits = [historicalPrLimit, String(historicalKeywordRegex)];
  const key = [forge.url, setup.target.base, names, local, limits];
  const cached = await sources.cache.read(key, z.array(pastChangeSchema));
  if (cached) return { pastChanges: cached };
  try {
    const reviewed = await withReviews(sources, forge.pastReviews, new Map(names));
    const pastChanges = await change.redactor.clean(reviewed);
    await sources.cache.write(key, pastChanges);
    return { pastChanges };
  } catch (error) {
    setup.repository.signal?.throwIfAborted();
    const gitHubProblem =
      error instanceof UserError ? explain(error) : "GitHub gave an unexpected answer.";
    return { pastChanges: local, gitHubProblem };
  }
}

async function withReviews(
  { setup, history }: Sources,
  reviews: PastReviews,
  currentName: Map<string, string>,
): Promise<PastChange[]> {
  const merged = await reviews.pullRequestsOn(setup.target.base, [...currentName.keys()]);
  const remote = merged.map(({ path, ...past }) => {
    return { ...past, titledAsFix: false, files: [currentName.get(path) ?? path] };
  });

  const chosen = choose(history, remote, setup.options.historicalPrLimit);
  const numbers = chosen.flatMap(({ pr }) => pr ?? []);
  if (numbers.length === 0) return chosen;

  const comments = await reviews.comments(numbers);
  const hasKeyword = keywordTest(setup.options.historicalKeywordRegex);
  return chosen.map((past) => {
    const lines = (comments.get(past.pr ?? 0) ?? []).flatMap((body) => body.split(/\r?\n/));
    const relevant = lines.filter((line) => line.length <= MAX_COMMENT_LENGTH && hasKeyword(line));
    return { ...past, comments: relevant.slice(0, MAX_COMMENT_LINES) };
  });
}

function choose(history: History, remote: PastCommit[], limit: number): PastChange[] {
  const prByCommit = new Map(remote.map(({ commit, pr }) => [commit, pr]));
  const latest = [...history.recent, ...remote].toSorted(
    (a, b) => Date.parse(b.date) - Date.parse(a.date),
  );

  const byLabel = new Map<string, PastChange>();
  for (const past of [...history.hits, ...latest]) {
    const { commit, title, date, files, pr = prByCommit.get(commit) } = past;
    const label = citation({ commit, pr });
    const known = byLabel.get(label) ?? { commit, pr, title, date, files: [], comments: [] };
    byLabel.set(label, { ...known, files: [...new Set([...known.files, ...files])] });
  }
  return [...byLabel.values()].slice(0, limit);
}
