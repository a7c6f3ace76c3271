// Reads from the reflog what a checkout, pull, merge or rebase brought into a working tree.

import { mergeBase } from "../helpers/git/repository.ts";
import { git, type GitContext, gitList } from "../helpers/git/run.ts";

/** The commit that HEAD named at some time, in milliseconds since 1970. */
export interface HeadPosition {
  commit?: string;
  time: number;
}

/** The difference between two commits came into the working files, and is nobody's work here. */
export interface HeadMove {
  from: string;
  to: string;
  /** Such as "checkout from main to topic". */
  reasons: string[];
}

interface ReflogEntry {
  commit: string;
  parents: string[];
  seconds: number;
  subject: string;
}

/** What lies further back is not set apart, and so is shown. */
const MAX_ENTRIES = 1000;
const CHECKOUT = /^checkout: moving (?<names>from .*)$/;
const FULL_ID = /\b([0-9a-f]{8})[0-9a-f]{32,}\b/g;
const MERGE = /^(?:(?:pull|merge)\b[^(]*?|commit \(merge\)): /;
const REBASE_START = /^(?:pull|rebase)\b[^:]*\(start\): /;
const REBASE_ABORT = /^rebase\b[^:]*(?:\(abort\)|: aborting)/;
const RESET = /^reset: /;

/** Oldest first. Where the reflog does not tell, there are none. */
export async function headMoves(
  repository: GitContext,
  start: HeadPosition,
  end: HeadPosition,
): Promise<HeadMove[]> {
  if (start.commit === end.commit || end.commit === undefined) return [];
  const entries = await readReflog(repository);
  const isAt = ({ commit, time }: HeadPosition, entry: ReflogEntry): boolean =>
    entry.seconds * 1000 <= time && entry.commit === (commit ?? entry.commit);
  // The reflog counts whole seconds. Within one, to read a move twice is safer than to miss it.
  const unsure = entries.findIndex(
    (entry) => isAt(start, entry) && (entry.seconds + 1) * 1000 > start.time,
  );
  const first = unsure === -1 ? entries.findLastIndex((entry) => isAt(start, entry)) : unsure;
  const last = entries.findLastIndex((entry) => isAt(end, entry));
  const moves: HeadMove[] = [];
  for (let index = first + 1; first !== -1 && index <= last; index++) {
    const move = await moveAt(repository, entries, index);
    if (!move || move.from === move.to) continue;
    // The commits that were only passed through need not be read.
    const previous = moves.at(-1)?.to === move.from ? moves.pop() : undefined;
    const reasons = [...(previous?.reasons ?? []), ...move.reasons];
    moves.push({ from: previous?.from ?? move.from, to: move.to, reasons });
  }
  return moves;
}

async function moveAt(
  repository: GitContext,
  entries: ReflogEntry[],
  index: number,
): Promise<HeadMove | undefined> {
  const [before, entry] = [entries[index - 1]?.commit, entries[index]];
  if (before === undefined || !entry) return undefined;
  const { subject, commit, parents } = entry;

  const names = CHECKOUT.exec(subject)?.groups?.names?.replace(FULL_ID, "$1");
  if (names !== undefined) return { from: before, to: commit, reasons: [`checkout ${names}`] };
  if (REBASE_ABORT.test(subject)) {
    const start = entries.findLastIndex(
      (other, at) => at < index && REBASE_START.test(other.subject),
    );
    const undone = await moveAt(repository, entries, start);
    return undone && { from: undone.to, to: undone.from, reasons: ["aborted rebase"] };
  }
  if (![MERGE, REBASE_START, RESET].some((kind) => kind.test(subject))) return undefined;

  // Only the other side's commits count. A resolved conflict is work, and is shown.
  const isMergeCommit = MERGE.test(subject) && !subject.endsWith("Fast-forward");
  const upstream = (isMergeCommit && parents[1]) || commit;
  const reason = /^(?:pull|rebase|reset)/.exec(subject)?.[0] ?? "merge";
  if (reason !== "pull" && !(await isPublished(repository, upstream, before))) return undefined;
  const base = await mergeBase(repository, before, upstream);
  return base === undefined ? undefined : { from: base, to: upstream, reasons: [reason] };
}

/** A branch that no remote has may be an agent's, made in another worktree. */
async function isPublished(repository: GitContext, tip: string, known: string): Promise<boolean> {
  const unpublished = ["rev-list", "-1", "--no-merges", tip, "--not", known, "--remotes", "--"];
  return (await git(repository, unpublished)) === "";
}

/** Oldest first. */
async function readReflog(repository: GitContext): Promise<ReflogEntry[]> {
  const format = "--format=%H%n%P%n%gd%n%gs";
  const args = [
    "log",
    "-g",
    "-z",
    `-${MAX_ENTRIES}`,
    "--date=unix",
    format,
    "--ignore-missing",
    "HEAD",
    "--",
  ];
  return (await gitList(repository, args)).toReversed().map((record) => {
    const [commit = "", parents = "", selector = "", subject = ""] = record.split("\n");
    return { commit, parents: parents.split(" "), seconds: Number(/\d+/.exec(selector)), subject };
  });
}
