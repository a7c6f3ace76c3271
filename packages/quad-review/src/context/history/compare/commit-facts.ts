import type { LogEntry } from "../log/entry.ts";
import type { RelatedCommit } from "../log/follow-files.ts";
import { isTitledAsFix, leavesFixOpen } from "../log/titles.ts";
import { isSearched, isTest } from "../text/searched-paths.ts";
import { MAX_FILES_ELSEWHERE } from "./thresholds.ts";

/** What a past commit's message and list of files say about it, before any patch is read. */
export interface CommitFacts {
  /** It is titled as a fix, closes an issue or edits a test. */
  mayBeFix: boolean;
  /** The change touches every searched file that the commit edited. */
  isCovered: boolean;
  /** It edited few files, if any, that the change leaves alone. */
  isMostlyCovered: boolean;
  /** Undoing only a part of it is worth a hint. */
  partsMatter: boolean;
}

interface OwnFacts {
  titledAsFix: boolean;
  mayBeFix: boolean;
  edited: string[];
}

/** A scan asks about one commit for each later commit to the same file. */
const ownFacts = new WeakMap<LogEntry, OwnFacts>();

/** `undefined` for a commit that no patch could turn into a match, such as the very first. */
export function factsOf({ entry, names }: RelatedCommit): CommitFacts | undefined {
  if (entry.parent === "") return undefined;
  const { titledAsFix, mayBeFix, edited } = ownFacts.get(entry) ?? readFacts(entry);
  const elsewhere = edited.filter((path) => !names.has(path)).length;
  const isCovered = elsewhere === 0;
  const isMostlyCovered = elsewhere <= MAX_FILES_ELSEWHERE;
  // Deleting any file that has not been edited since it was created would undo its commit.
  const isCandidate = edited.length > 0 && (mayBeFix ? isMostlyCovered : isCovered);
  if (!titledAsFix && !isCandidate) return undefined;
  return { mayBeFix, isCovered, isMostlyCovered, partsMatter: titledAsFix && isMostlyCovered };
}

function readFacts(entry: LogEntry): OwnFacts {
  // A file that the commit created does not count: it does nothing once nothing refers to it.
  const created = new Set(entry.created);
  const edited = entry.paths.filter((path) => !created.has(path) && isSearched(path));
  const titledAsFix = isTitledAsFix(entry);
  const actsAsFix = entry.closesIssue === true || entry.paths.some(isTest);
  const facts = {
    titledAsFix,
    mayBeFix: titledAsFix || (actsAsFix && leavesFixOpen(entry)),
    edited,
  };
  ownFacts.set(entry, facts);
  return facts;
}
