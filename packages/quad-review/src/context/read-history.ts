import type { Host } from "@pugi/host/contract/host";
import { explain, UserError } from "@pugi/toolkit/errors";
import { count } from "@pugi/toolkit/text/format";
import * as z from "zod";
import manifest from "../../package.json" with { type: "json" };
import { type Change, fingerprint } from "../change/change.ts";
import type { Setup } from "../change/setup.ts";
import { hitSchema, pastCommitSchema } from "../record/run.ts";
import type { Cache } from "../store/cache.ts";
import type { History } from "./history/evidence.ts";

export interface SearchedHistory extends History {
  /** Why the search failed. */
  error?: string;
}

interface Subject {
  setup: Setup;
  change: Change;
  cache: Cache;
}

const foundSchema = z.object({ hits: z.array(hitSchema), recent: z.array(pastCommitSchema) });

/** What git history says about the change, with secrets redacted. It needs no model. */
export async function readHistory(subject: Subject, host: Host): Promise<SearchedHistory> {
  host.progress("… history  searching", "history");
  try {
    const history = await searchOnce(subject);
    host.progress(`✓ history  ${count(history.hits.length, "match", "matches")}`, "history");
    return history;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    host.progress("! history  unavailable", "history");
    const shallow = subject.setup.repository.isShallow;
    return { hits: [], recent: [], shallow, deadlineReached: false, error: explain(error) };
  }
}

/** A search that saw the whole history has the same result for the same base and diff. */
async function searchOnce({ setup, change, cache }: Subject): Promise<History> {
  const { repository, target, options } = setup;
  const { reviewedFiles: files, redactor } = change;
  const messages = change.commits.map((commit) => commit.message);
  const key = ["history", manifest.version, target.base, fingerprint(files), messages];
  const cached = repository.isShallow ? undefined : await cache.read(key, foundSchema);
  if (cached) return redactor.clean({ ...cached, shallow: false, deadlineReached: false });

  const { searchHistory } = await import("./history/search.ts");
  const deadlineMs = Math.ceil(options.historyTimeoutSeconds * 1000);
  const found = await searchHistory(
    repository,
    { base: target.base, files, messages },
    { deadlineMs },
  );
  const history = await redactor.clean(found);
  if (!history.shallow && !history.deadlineReached) await cache.write(key, history);
  return history;
}
