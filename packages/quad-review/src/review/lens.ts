import { gatherPastChanges, type Sources } from "../context/past-reviews.ts";
import type { PastChange } from "../record/past-change.ts";
import { lensPrompt } from "./prompt/lens-prompt.ts";
import type { Part } from "./prompt/parts.ts";
import type { Prompt } from "./prompt/prompt.ts";

export interface Lens {
  prompts: Prompt[];
  pastChanges: PastChange[];
  notes: string[];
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
