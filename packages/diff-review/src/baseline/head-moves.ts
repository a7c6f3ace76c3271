// Reads from the reflog what a checkout, pull, merge or rebase brought into a working tree.

import { mergeBase } from "../helpers/git/repository.ts";
import { git, type GitContext, gitList } from "../helpers/git/run.ts";

/** The commit that HEAD named at some time, in milliseconds since 1970. */
export interface HeadPosition {
  commit?: string;
  time: number;
  /** The reflog counts whole seconds. Of the visits to that commit in one, which this is; by default the last. */
  visit?: number;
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

/** The moves, oldest first, and the exact position to go on from. Where the reflog does not tell, there are none. */
export async function headMoves(
  repository: GitContext,
  start: HeadPosition,
  end: HeadPosition,
): Promise<{ moves: HeadMove[]; end: HeadPosition }> {
  const entries = end.commit === undefined ? [] : await readReflog(repository);
  const [from, to] = [visitsOf(entries, start), visitsOf(entries, end)];
  const first = from.sameSecond[start.visit ?? -1] ?? from.last;
  const moves: HeadMove[] = [];
  for (let index = first + 1; first !== -1 && index <= to.last; index++) {
    const move = await moveAt(repository, entries, index);
    if (!move || move.from === move.to) continue;
    // The commits that were only passed through need not be read.
    const previous = moves.at(-1)?.to === move.from ? moves.pop() : undefined;
    const reasons = [...(previous?.reasons ?? []), ...move.reasons];
    moves.push({ from: previous?.from ?? move.from, to: move.to, reasons });
  }
  return { moves, end: { ...end, visit: Math.max(0, to.sameSecond.length - 1) } };
}

/** A position that later visits within the same second cannot be taken for. */
export async function exactPosition(
  repository: GitContext,
  position: HeadPosition,
): Promise<HeadPosition> {
  return (await headMoves(repository, position, position)).end;
}

/** The indexes of the entries that brought HEAD to a position's commit, up to its time. */
function visitsOf(entries: ReflogEntry[], { commit, time }: HeadPosition) {
  const second = Math.floor(time / 1000);
  const visits = [...entries.entries()].filter(
    ([, entry]) => entry.seconds <= second && entry.commit === (commit ?? entry.commit),
  );
  return {
    last: visits.at(-1)?.[0] ?? -1,
    sameSecond: visits.filter(([, { seconds }]) => seconds === second).map(([index]) => index),
  };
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
