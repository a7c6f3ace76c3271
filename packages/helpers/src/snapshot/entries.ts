import type { Stats } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { childPath, diskPath, lastName, type RawPath } from "./paths.ts";
import { isFolderMode, isSameStamp, look, stampOf } from "./stamp.ts";
import { type Folder, FolderWriter, isSkipped, type Kind, type Row } from "./table.ts";
import type { Visit, Walk } from "./visit.ts";

export interface Listing {
  /** The rows of the folder and of all in it but its subfolders. */
  folder: Folder;
  subfolders: Omit<Visit, "ceiling">[];
}

interface Entry {
  name: RawPath;
  path: RawPath;
  old?: Row;
  oldFolder?: Folder;
  /** Set where the cache's verdict on this name still holds, so git need not be asked. */
  settled?: Stats;
}

/** Git judges this many names at a time, and no more than these are held as objects. */
const BATCH_SIZE = 256;
const BATCHES_PER_PAUSE = 20;

/** Sorts the names in a folder into rows and subfolders, and stores the files that changed. */
export async function listEntries(
  walk: Walk,
  visit: Visit,
  own: Row,
  names: RawPath[],
): Promise<Listing> {
  const { rules, cached } = visit;
  const findOld = cached?.finder();
  const oldFolders = new Map(cached?.children().map((child) => [lastName(child.path), child]));
  const ignoreFile = diskPath(walk.store.worktree, childPath(visit.path, ".gitignore"));
  const trusted = visit.trusted && isSameStamp(look(ignoreFile), findOld?.(".gitignore")?.stamp);

  function entryOf(name: RawPath): Entry {
    const path = childPath(visit.path, name);
    const entry: Entry = { name, path, old: findOld?.(name), oldFolder: oldFolders.get(name) };
    entry.settled = trusted ? settle(walk, entry) : undefined;
    return entry;
  }

  const rows = new FolderWriter(own, names);
  const subfolders: Listing["subfolders"] = [];
  for (let start = 0; start < names.length; start += BATCH_SIZE) {
    await heedCancel(walk);
    const entries = names.slice(start, start + BATCH_SIZE).map(entryOf);
    const unsettled = entries.filter(({ settled }) => !settled).map(({ path }) => path);
    const ignored = await rules.findIgnored(unsettled);
    for (const entry of entries) {
      const { path, old, oldFolder, settled } = entry;
      walk.budget.refund(old);
      const stats = settled ?? look(diskPath(walk.store.worktree, path));
      if (!stats) continue;
      const isIgnored = settled
        ? old?.kind === "ignored"
        : ignored.has(path) || walk.excluded.has(path);
      const kind = isIgnored ? "ignored" : await classify(walk, visit, entry, stats);
      if (kind === "folder") {
        subfolders.push({ path, rules, cached: oldFolder, trusted });
      } else {
        const row = await storeRow(walk, entry, kind, stats);
        if (row) rows.add(row);
      }
    }
  }
  return { folder: rows.finish(), subfolders };
}

/** Ctrl-C can only arrive while the event loop turns. */
async function heedCancel(walk: Walk): Promise<void> {
  if (!walk.store.signal || ++walk.batchesSeen % BATCHES_PER_PAUSE !== 0) return;
  await nextTurn();
  walk.store.signal.throwIfAborted();
}

/** A verdict lapses when a file becomes a folder or the reverse, as a rule can name just one. */
function settle(walk: Walk, { path, old, oldFolder }: Entry): Stats | undefined {
  const isKnown = oldFolder ?? (old && (old.kind === "ignored" || !isSkipped(old.kind)));
  if (!isKnown) return undefined;
  const stats = look(diskPath(walk.store.worktree, path));
  const wasFolder = old ? isFolderMode(old.stamp.mode) : true;
  return stats?.isDirectory() === wasFolder ? stats : undefined;
}

async function classify(walk: Walk, visit: Visit, entry: Entry, stats: Stats): Promise<Kind> {
  const { budget } = walk;
  const { rules } = visit;
  const { path, old } = entry;
  // Trying again at every sweep would eat up the room that the ceilings leave.
  const wasRefused = old?.kind === "budget" && !walk.hasMoreRoom;
  const ceiling = wasRefused ? 0 : visit.ceiling;

  if (stats.isDirectory()) {
    if (entry.oldFolder || budget.hasRoom(0, budget.ceilingBelow(ceiling))) return "folder";
    await rules.loadIndex();
    return rules.isTracked(path) || rules.holdsTracked(path) ? "folder" : "budget";
  }
  if (!stats.isFile() && !stats.isSymbolicLink()) return "special";
  if (entry.settled ? old?.kind !== "untracked" : rules.isTracked(path)) return "tracked";

  const verdict = budget.admit(stats.size, old?.kind === "untracked" ? Infinity : ceiling);
  if (verdict === "untracked") return verdict;
  await rules.loadIndex();
  if (rules.isTracked(path)) return "tracked";
  const isBesideSource = !wasRefused && rules.holdsTracked(visit.path);
  return isBesideSource ? budget.admit(stats.size, Infinity) : verdict;
}

async function storeRow(
  walk: Walk,
  { name, path, old }: Entry,
  kind: Kind,
  stats: Stats,
): Promise<Row | undefined> {
  const stamp = stampOf(stats, walk.startTime);
  if (isSkipped(kind)) return { name, kind, stamp };
  if (old && !isSkipped(old.kind) && isSameStamp(stats, old.stamp)) {
    return { name, kind, stamp, id: old.id };
  }

  const blob = await walk.blobs.write(diskPath(walk.store.worktree, path), stats);
  if (blob === "gone") return undefined;
  if (blob === "unreadable") return { name, kind: blob, stamp };
  return { name, kind, stamp, id: blob.id };
}
