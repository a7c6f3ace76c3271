import type { Host } from "@pugi/host/contract/host";
import { type Gathered, gatherPastChanges, type Sources } from "./past-reviews.ts";
import { readHistory, type SearchedHistory } from "./read-history.ts";

/** What there is to know beyond the diff. These are promises, so a seat waits only for its own. */
export interface Context {
  history: Promise<SearchedHistory>;
  pastReviews: Promise<Gathered>;
}

export function gatherContext(sources: Omit<Sources, "history">, host: Host): Context {
  const history = readHistory(sources, host);
  const pastReviews = history.then((searched) => {
    if (searched.error !== undefined) return { pastChanges: [] };
    return gatherPastChanges({ ...sources, history: searched });
  });
  return { history, pastReviews };
}
