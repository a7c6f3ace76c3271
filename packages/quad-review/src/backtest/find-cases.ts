import { linesOf } from "@pugi/toolkit/reading/search";
import { listBlobs, readBlobTexts } from "../change/git-tree.ts";
import { declaresRevert, isTitledAsFix } from "../context/history/log/titles.ts";
import type { FileChange } from "../helpers/git/changes.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { blamedInMessage, blameRemovedLines, isReferenceTo, referencesIn } from "./blame.ts";
import {
  type Case,
  changedLines,
  codeChanges,
  type Commit,
  readCommits,
  sizeOf,
} from "./commits.ts";

interface Bug extends Case {
  fix: Commit;
  size: number;
}

const MAX_COMMITS = 5000;
const MAX_FIXES_EXAMINED = 600;
/** In changed lines of code. A larger fix does several things, and a larger commit costs too much. */
const MAX_FIX_SIZE = 60;
const MAX_COMMIT_SIZE = 800;
/** An ordinary commit is at least this large, or as large as its bug. */
const MIN_ORDINARY_SIZE = 10;
const DEPENDENCY_UPDATE = /^\w+\(deps(?:-dev)?\)|^bump /i;
const MAX_NEIGHBOURS = 200;
const SHARE_STILL_STANDING = 0.9;

/**
 * Up to `count` bugs and as many ordinary commits, the same each time for one `head`. A merged
 * branch counts as one commit, since that is what the gate would have seen.
 */
export async function findCases(
  repository: Repository,
  head: string,
  count: number,
  progress: (line: string) => void,
): Promise<Case[]> {
  const log = await readCommits(repository, ["--first-parent", `-${MAX_COMMITS}`, head]);
  const bugs = new Map<Commit, Bug>();
  const taken = new Set<Commit>();

  for (const fix of fixesIn(log)) {
    if (bugs.size === count) break;
    progress(`Looking for bugs that were fixed later: ${bugs.size} of ${count}`);
    const bug = await bugBehind(repository, fix, log);
    if (!bug) continue;
    taken.add(bug.commit).add(fix);
    if (!bugs.has(bug.commit)) bugs.set(bug.commit, bug);
  }

  const references = log.flatMap(({ message, pr }) =>
    referencesIn(message).filter((name) => name !== String(pr)),
  );
  const today = await listBlobs(repository, head);
  const ordinary: Case[] = [];
  // A second round makes up for the bugs around which all the code has since been rewritten.
  for (const bug of [...bugs.values(), ...bugs.values()]) {
    if (ordinary.length === bugs.size) break;
    progress(`Looking for ordinary commits: ${ordinary.length} of ${bugs.size}`);
    for (const commit of neighbours(log, bug.commit)) {
      if (taken.has(commit) || references.some((name) => isReferenceTo(name, commit))) continue;
      if (!(await isOrdinary(repository, commit, today, bug))) continue;
      taken.add(commit);
      ordinary.push({ commit });
      break;
    }
  }
  return [...bugs.values(), ...ordinary];
}

/** Those that name their cause come first, as an author's word is surer than `git blame`. */
function fixesIn(log: Commit[]): Commit[] {
  const commits = log.filter(isOwnWork);
  const naming = commits.filter((commit) => namedCause(commit, log));
  return [...new Set([...naming, ...commits.filter(isTitledAsFix)])].slice(0, MAX_FIXES_EXAMINED);
}

function isOwnWork({ title, message }: Commit): boolean {
  return !declaresRevert(message) && !DEPENDENCY_UPDATE.test(title);
}

function namedCause(fix: Commit, log: Commit[]): Commit | undefined {
  const [name] = blamedInMessage(fix);
  if (name === undefined) return undefined;
  return log.slice(log.indexOf(fix) + 1).find((commit) => isReferenceTo(name, commit));
}

async function bugBehind(
  repository: Repository,
  fix: Commit,
  log: Commit[],
): Promise<Bug | undefined> {
  const repair = await codeChanges(repository, fix);
  if (repair.length === 0 || sizeOf(repair) > MAX_FIX_SIZE) return undefined;

  const named = namedCause(fix, log);
  const lines = named ? [] : await blameRemovedLines(repository, fix, repair);
  const commit = named ?? log.find(({ id }) => id === lines[0]?.commit);
  if (!commit || lines.some((line) => line.commit !== commit.id)) return undefined;

  const files = await codeChanges(repository, commit);
  const size = sizeOf(files);
  // A commit that only moved the lines did not bring their fault in.
  const removed = new Set(changedLines(files, "-"));
  const onlyMoved = !named && lines.every(({ text }) => removed.has(text));
  return size === 0 || size > MAX_COMMIT_SIZE || onlyMoved ? undefined : { commit, fix, size };
}

/** Nearest first, so that an ordinary commit has had as long as its bug to show a fault. */
function neighbours(log: Commit[], commit: Commit): Commit[] {
  const at = log.indexOf(commit);
  const distances = Array.from({ length: MAX_NEIGHBOURS / 2 }, (_, index) => index + 1);
  return distances
    .flatMap((distance) => [log[at + distance], log[at - distance]])
    .filter((near) => near !== undefined);
}

async function isOrdinary(
  repository: Repository,
  commit: Commit,
  today: Map<string, string>,
  bug: Bug,
): Promise<boolean> {
  if (!isOwnWork(commit)) return false;
  const files = await codeChanges(repository, commit);
  const size = sizeOf(files);
  if (size < Math.min(MIN_ORDINARY_SIZE, bug.size) || size > MAX_COMMIT_SIZE) return false;
  return stillStands(repository, files, today);
}

/** `today` has the blob of each file at the head. */
async function stillStands(
  repository: Repository,
  files: FileChange[],
  today: Map<string, string>,
): Promise<boolean> {
  const ids = files.flatMap(({ path }) => today.get(path) ?? []);
  const texts = await readBlobTexts(repository, ids);
  const standing = new Set(
    texts.flatMap((text) =>
      typeof text === "string" ? linesOf(text).map((line) => line.trim()) : [],
    ),
  );
  const added = changedLines(files, "+");
  return (
    added.length > 0 &&
    added.filter((line) => standing.has(line)).length >= added.length * SHARE_STILL_STANDING
  );
}
