import type { ChangedFile } from "../../change/input.ts";

export interface TreeRow {
  /** A folder's ends in a slash. */
  path: string;
  name: string;
  depth: number;
  file?: ChangedFile;
}

type Folder = Map<string, Folder | ChangedFile>;

/** The visible rows of the tree. A folder that holds just one folder shares its row. */
export function treeRows(files: ChangedFile[], closed: ReadonlySet<string>): TreeRow[] {
  const rows: TreeRow[] = [];

  function list(folder: Folder, prefix: string, depth: number, lead = ""): void {
    for (const [segment, entry] of folder) {
      const path = prefix + segment;
      const name = lead + segment;
      if (!(entry instanceof Map)) {
        rows.push({ path, name, depth, file: entry });
      } else if (entry.size === 1 && [...entry.values()][0] instanceof Map) {
        list(entry, path, depth, name);
      } else {
        rows.push({ path, name: name.slice(0, -1), depth });
        if (!closed.has(path)) list(entry, path, depth + 1);
      }
    }
  }

  list(nest(files), "", 0);
  return rows;
}

function nest(files: ChangedFile[]): Folder {
  const root: Folder = new Map();
  for (const file of files) {
    const segments = file.path.split(/(?<=\/)/);
    const name = segments.pop() ?? "";
    let folder = root;
    for (const segment of segments) {
      const known = folder.get(segment);
      const next: Folder = known instanceof Map ? known : new Map();
      folder.set(segment, next);
      folder = next;
    }
    folder.set(name, file);
  }
  return root;
}
