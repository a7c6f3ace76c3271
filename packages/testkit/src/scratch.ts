import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const folders: string[] = [];
process.once("exit", removeScratchFolders);

/** A new empty folder that is removed when the test file or the benchmark ends. */
export function scratchFolder(label = "scratch", parent = tmpdir()): string {
  // As git spells it: macOS reaches its temporary folder through a link, and Windows by a short name.
  const folder = realpathSync.native(mkdtempSync(join(parent, `pugi-${label}-`)));
  folders.push(folder);
  return folder;
}

export function removeScratchFolders(): void {
  for (const folder of folders.splice(0)) {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
