// Generated copy of packages/helpers/src/snapshot/scan/totals.ts. Edit that file and run `pnpm sync`.
import { childPath, type RawPath } from "../base/paths.ts";
import { type FolderTable, isSkipped } from "../cache/table.ts";
import { isUnusual, type Manifest, PERMISSIONS } from "../objects/manifest.ts";
import { EMPTY_TREE } from "../objects/tree.ts";
import { costOf } from "./budget.ts";

export interface Totals {
  manifest: Manifest;
  untrackedBytes: number;
}

export function totalsOf(top: FolderTable): Totals {
  const folders = top.all();
  const umask = commonestUmask(folders);
  const manifest: Manifest = { umask, modes: [], bareFolders: [], submodules: [], skipped: [] };
  const result = { manifest, untrackedBytes: 0 };
  for (const folder of folders) addFolder(folder, result);
  return result;
}

function addFolder(folder: FolderTable, result: Totals): void {
  const { manifest } = result;
  // Decoding names is the slow part, and few rows need theirs.
  let names: RawPath[] | undefined;
  function pathAt(index: number): RawPath {
    names ??= [...folder.names()];
    return index === 0 ? folder.path : childPath(folder.path, names[index] ?? "");
  }

  for (let index = folder.offset === 0 ? 1 : 0; index < folder.rowCount; index++) {
    const kind = folder.kind(index);
    const mode = folder.mode(index);
    if (isSkipped(kind)) {
      const { size, mtimeMs } = folder.signature(index);
      const id = kind === "ignored" ? folder.storedId(index) : undefined;
      manifest.skipped.push({ path: pathAt(index), reason: kind, mode, size, mtimeMs, id });
      continue;
    }
    if (isUnusual(mode, manifest.umask)) manifest.modes.push([pathAt(index), mode & PERMISSIONS]);
    if (kind === "untracked") result.untrackedBytes += costOf(folder.signature(index).size);
    if (kind === "checkout") manifest.submodules.push(pathAt(index));
    if (index === 0 && folder.id(0) === EMPTY_TREE) manifest.bareFolders.push(pathAt(index));
  }
}

/** The first file of a folder votes for all of them. A poor guess only makes the manifest longer. */
function commonestUmask(folders: FolderTable[]): number {
  const votes = new Map<number, number>();
  for (const folder of folders) {
    const mode = folder.mode(Math.min(1, folder.rowCount - 1));
    const hidden = ~mode & 0o066;
    const umask = hidden | ((hidden & 0o044) >> 2);
    votes.set(umask, (votes.get(umask) ?? 0) + folder.rowCount);
  }
  return [...votes].reduce((best, vote) => (vote[1] > best[1] ? vote : best))[0];
}
