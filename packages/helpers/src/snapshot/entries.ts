import type { Stats } from "node:fs";
import { childPath, diskPath, lastName, type RawPath } from "./paths.ts";
import { isFolderMode, isSameStamp, look, stampOf } from "./stamp.ts";
import { type Folder, isSkipped, type Kind, type Row } from "./table.ts";
import type { Visit, Walk } from "./visit.ts";

export interface Entries {
  rows: Row[];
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

/** Sorts the names in a folder into rows and subfolders, and stores the files that changed. */
export async function listEntries(walk: Walk, visit: Visit, names: RawPath[]): Promise<Entries> {
  const { rules, cached } = visit;
  const oldRows = new Map(cached?.entries().map((row) => [row.name, row]));
  const oldFolders = new Map(cached?.children().map((child) => [lastName(child.path), child]));
  const ignoreFile = diskPath(walk.store.worktree, childPath(visit.path, ".gitignore"));
  const trusted = visit.trusted && isSameStamp(look(ignoreFile), oldRows.get(".gitignore")?.stamp);

  const entries = names.map((name): Entry => {
    const path = childPath(visit.path, name);
    const entry = { name, path, old: oldRows.get(name), oldFolder: oldFolders.get(name) };
    return trusted ? { ...entry, settled: settle(walk, entry) } : entry;
  });
  const ignored = await rules.findIgnored(
    entries.filter(({ settled }) => !settled).map(({ path }) => path),
  );

  const result: Entries = { rows: [], subfolders: [] };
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
      result.subfolders.push({ path, rules, cached: oldFolder, trusted });
    } else {
      const row = await storeRow(walk, entry, kind, stats);
      if (row) result.rows.push(row);
    }
  }
  return result;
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
