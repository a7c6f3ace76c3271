// Generated copy of packages/helpers/src/snapshot/entries.ts. Edit that file and run `pnpm sync`.
import type { Stats } from "node:fs";
import { childPath, diskPath, lastName, type RawPath } from "./paths.ts";
import { isFolderMode, isSameStamp, look, stampOf } from "./stamp.ts";
import { type Folder, isSkipped, type Kind, type Row } from "./table.ts";
import type { Visit, Walk } from "./visit.ts";

export interface Entries {
  rows: Row[];
  subfolders: Visit[];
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
  const rows = new Map(visit.cached?.entries().map((row) => [row.name, row]));
  const folders = new Map(visit.cached?.children().map((child) => [lastName(child.path), child]));
  const ignoreFile = diskPath(walk.store.worktree, childPath(visit.path, ".gitignore"));
  const trusted = visit.trusted && isSameStamp(look(ignoreFile), rows.get(".gitignore")?.stamp);

  const entries = names.map((name) => {
    const path = childPath(visit.path, name);
    const entry = { name, path, old: rows.get(name), oldFolder: folders.get(name) };
    return { ...entry, settled: trusted ? settle(walk, entry) : undefined };
  });
  const open = entries.filter((entry) => !entry.settled).map((entry) => entry.path);
  const ignored = open.length > 0 ? await visit.rules.findIgnored(open) : new Set();

  const result: Entries = { rows: [], subfolders: [] };
  for (const entry of entries) {
    const { name, path, old, oldFolder, settled } = entry;
    const stats = settled ?? look(diskPath(walk.store.worktree, path));
    if (!stats) continue;
    const isIgnored = settled
      ? old?.kind === "ignored"
      : ignored.has(path) || walk.excluded.has(path);
    walk.budget.refund(old);
    const kind = isIgnored ? "ignored" : classify(walk, visit, entry, stats);
    if (kind === "folder") {
      result.subfolders.push({ path, rules: visit.rules, cached: oldFolder, trusted });
      continue;
    }

    const row = { name, kind, stamp: stampOf(stats, walk.startTime) };
    if (isSkipped(kind)) {
      result.rows.push(row);
    } else if (old && !isSkipped(old.kind) && isSameStamp(stats, old.stamp)) {
      result.rows.push({ ...row, id: old.id });
    } else {
      const blob = await walk.blobs.write(diskPath(walk.store.worktree, path), stats);
      if (blob !== "gone") {
        result.rows.push({ ...row, ...(blob === "unreadable" ? { kind: blob } : blob) });
      }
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

function classify({ budget }: Walk, { rules, ...folder }: Visit, entry: Entry, stats: Stats): Kind {
  const { path, old, settled } = entry;
  if (stats.isDirectory()) {
    const isWorthListing = entry.oldFolder || rules.holdsTracked(path) || budget.hasRoom(0, true);
    return isWorthListing ? "folder" : "budget";
  }
  if (!stats.isFile() && !stats.isSymbolicLink()) return "special";
  if (settled ? old?.kind === "tracked" : rules.isTracked(path)) return "tracked";

  const cameInBulk = !folder.cached || old?.kind === "budget";
  return budget.admit(stats.size, cameInBulk && !rules.holdsTracked(folder.path));
}
