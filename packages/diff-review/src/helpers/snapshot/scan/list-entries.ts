// Generated copy of packages/helpers/src/snapshot/scan/list-entries.ts. Edit that file and run `pnpm sync`.
import { existsSync, type Stats } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { childPath, diskPath, lastName, type RawPath } from "../base/paths.ts";
import { isFolderMode, isSameSignature, signatureOf, tryLstat } from "../base/stat.ts";
import {
  type CacheRow,
  type FolderTable,
  FolderTableWriter,
  isSkipped,
  type RowKind,
} from "../cache/table.ts";
import { IgnoredBudget } from "./budget.ts";
import type { FolderListing, FolderVisit, WalkContext } from "./context.ts";

interface DirectoryEntry {
  name: RawPath;
  path: RawPath;
  old?: CacheRow;
  oldFolder?: FolderTable;
  /** Set where the cache's answer for this name still holds, so git need not be asked. */
  knownStats?: Stats;
}

/** Git checks this many names at a time, and no more than these are held as objects. */
const BATCH_SIZE = 256;

/** Sorts the names in a folder into rows and subfolders, and stores the files that changed. */
export async function listEntries(
  walk: WalkContext,
  visit: FolderVisit,
  own: CacheRow,
  names: RawPath[],
): Promise<FolderListing> {
  const { rules, cached } = visit;
  const findOld = cached?.finder();
  const oldFolders = new Map(cached?.children().map((child) => [lastName(child.path), child]));
  const ignoreFile = diskPath(walk.store.worktree, childPath(visit.path, ".gitignore"));
  const trusted =
    visit.trusted && isSameSignature(tryLstat(ignoreFile), findOld?.(".gitignore")?.signature);

  function entryOf(name: RawPath): DirectoryEntry {
    const path = childPath(visit.path, name);
    const entry: DirectoryEntry = {
      name,
      path,
      old: findOld?.(name),
      oldFolder: oldFolders.get(name),
    };
    entry.knownStats = trusted ? statIfRuleHolds(walk, entry) : undefined;
    return entry;
  }

  const rows = new FolderTableWriter(own, names);
  const ignoredBudget = new IgnoredBudget(walk.store.limits);
  const subfolders: FolderListing["subfolders"] = [];
  for (let start = 0; start < names.length; start += BATCH_SIZE) {
    // Ctrl-C can only arrive while the event loop turns.
    await nextTurn(undefined, { signal: walk.store.signal });
    const entries = names.slice(start, start + BATCH_SIZE).map(entryOf);
    const unknown = entries.filter(({ knownStats }) => !knownStats).map(({ path }) => path);
    const ignored = await rules.findIgnored(unknown);
    for (const entry of entries) {
      const { path, old, oldFolder, knownStats } = entry;
      walk.budget.refund(old);
      const stats = knownStats ?? tryLstat(diskPath(walk.store.worktree, path));
      if (!stats) continue;
      const matchesRule = knownStats ? old?.kind === "ignored" : ignored.has(path);
      const isIgnored = walk.excluded.has(path) || (matchesRule && !isClone(walk, path, stats));
      const kind = isIgnored ? "ignored" : await classify(walk, visit, entry, stats);
      if (kind === "folder") {
        subfolders.push({ path, rules, cached: oldFolder, trusted });
      } else {
        const isWanted = isIgnored
          ? walk.savesIgnored && ignoredBudget.admit(stats)
          : !isSkipped(kind);
        const row = await makeRow(walk, entry, { kind, stats, isWanted });
        if (row) rows.add(row);
      }
    }
  }
  return { folder: rows.finish(), subfolders };
}

/** A project ignores the repositories inside it to keep them out of its commits. They are still source. */
function isClone({ store }: WalkContext, path: RawPath, stats: Stats): boolean {
  return stats.isDirectory() && existsSync(diskPath(store.worktree, `${path}/.git/HEAD`));
}

/** An answer lapses when a file becomes a folder or the reverse, as a rule can name just one. */
function statIfRuleHolds(
  walk: WalkContext,
  { path, old, oldFolder }: DirectoryEntry,
): Stats | undefined {
  const isKnown = oldFolder ?? (old && (old.kind === "ignored" || !isSkipped(old.kind)));
  if (!isKnown) return undefined;
  const stats = tryLstat(diskPath(walk.store.worktree, path));
  const wasFolder = old ? isFolderMode(old.signature.mode) : true;
  return stats?.isDirectory() === wasFolder ? stats : undefined;
}

async function classify(
  walk: WalkContext,
  visit: FolderVisit,
  entry: DirectoryEntry,
  stats: Stats,
): Promise<RowKind> {
  const { budget } = walk;
  const { rules } = visit;
  const { path, old } = entry;
  // Trying again at every scan would eat up the room that the ceilings leave.
  const wasRefused = old?.kind === "budget" && !walk.hasMoreRoom;
  const ceiling = wasRefused ? 0 : visit.ceiling;

  if (stats.isDirectory()) {
    if (entry.oldFolder || budget.hasRoom(0, budget.ceilingBelow(ceiling))) return "folder";
    await rules.loadIndex();
    return rules.isTracked(path) || rules.holdsTracked(path) ? "folder" : "budget";
  }
  if (!stats.isFile() && !stats.isSymbolicLink()) return "special";
  if (entry.knownStats ? old?.kind !== "untracked" : rules.isTracked(path)) return "tracked";

  const answer = budget.admit(stats.size, old?.kind === "untracked" ? Infinity : ceiling);
  if (answer === "untracked") return answer;
  await rules.loadIndex();
  if (rules.isTracked(path)) return "tracked";
  const isBesideSource = !wasRefused && rules.holdsTracked(visit.path);
  return isBesideSource ? budget.admit(stats.size, Infinity) : answer;
}

async function makeRow(
  walk: WalkContext,
  { name, path, old }: DirectoryEntry,
  { kind, stats, isWanted }: { kind: RowKind; stats: Stats; isWanted: boolean },
): Promise<CacheRow | undefined> {
  const row = { name, kind, signature: signatureOf(stats, walk.startTime) };
  if (!isWanted) return row;
  if (old?.id && isSameSignature(stats, old.signature)) return { ...row, id: old.id };

  const blob = await walk.blobs.write(diskPath(walk.store.worktree, path), stats);
  if (blob === "gone") return undefined;
  if (typeof blob !== "string") return { ...row, id: blob.id };
  return kind === "ignored" ? row : { ...row, kind: blob };
}
