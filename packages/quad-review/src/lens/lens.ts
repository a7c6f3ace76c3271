import type { Host } from "@pugi/host/contract/host";
import { explain, UserError } from "@pugi/host/errors";
import { count } from "@pugi/host/text/count";
import type { Change } from "../change/change.ts";
import type { Setup } from "../change/setup.ts";
import { searchHistory } from "../history/search.ts";
import type { Part } from "../prompt/parts.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { gatherPastChanges, type SearchedHistory, type Sources } from "./gather.ts";
import type { PastChange } from "./past-change.ts";
import { lensPrompt } from "./prompt.ts";

export interface Lens {
  prompts: Prompt[];
  pastChanges: PastChange[];
  notes: string[];
}

/** What git history says about the change, with secrets redacted. It needs no model. */
export async function readHistory(
  { repository, target, options }: Setup,
  change: Change,
  host: Host,
): Promise<SearchedHistory> {
  const files = change.reviewedFiles;
  const messages = change.commits.map((commit) => commit.message);
  host.progress("… history  searching", "history");
  try {
    const deadlineMs = options.historyTimeoutSeconds * 1000;
    const history = await searchHistory(
      repository,
      { base: target.base, files, messages },
      { deadlineMs },
    );
    host.progress(`✓ history  ${count(history.hits.length, "match", "matches")}`, "history");
    return await change.redactor.clean(history);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    host.progress("! history  unavailable", "history");
    return {
      hits: [],
      recent: [],
      shallow: repository.isShallow,
      deadlineReached: false,
      error: explain(error),
    };
  }
}

export async function prepareLens(sources: Sources, parts: Part[]): Promise<Lens> {
  const { change, history, setup } = sources;
  // Without its history the lens has nothing to go on, and its silence must not pass for a review.
  if (history.error !== undefined) return { prompts: [], pastChanges: [], notes: [] };

  const gathered = await gatherPastChanges(sources);
  const material = { ...gathered, change, history, options: setup.options };
  const { pastChanges, gitHubProblem } = gathered;
  return {
    prompts: parts.map((part) => lensPrompt(part, material)),
    pastChanges,
    notes:
      gitHubProblem === undefined
        ? []
        : [
            `Review comments from GitHub are unavailable, so the lens used local history alone. ${gitHubProblem}`,
          ],
  };
}
