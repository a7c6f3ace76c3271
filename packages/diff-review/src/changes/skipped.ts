import { lstatSync } from "node:fs";
import { hasCode } from "@pugi/toolkit/errors";
import { count } from "@pugi/toolkit/text/format";
import { readablePath } from "../helpers/git/patch.ts";
import { diskPath, withAncestors, type RawPath } from "../helpers/snapshot/base/paths.ts";
import type { Skipped } from "../helpers/snapshot/objects/manifest.ts";
import { type FileDiff, rawPathsOf, skippedFile } from "./file.ts";

const MAX_LISTED = 1000;

/** A file that checkpoints leave out was not deleted, and the user should know if it changed. */
export function withSkipped(
  worktree: string,
  files: FileDiff[],
  skipped: Skipped[],
  since: number,
): FileDiff[] {
  const reasons = new Map(skipped.map(({ path, reason }) => [path, reason]));
  const listed = new Map(files.map((file) => [file.path, file]));

  for (const file of files.filter(({ entry }) => entry.status === "deleted")) {
    const [raw = ""] = rawPathsOf(file);
    const reason = withAncestors(raw)
      .map((name) => reasons.get(name))
      .find(Boolean);
    if (reason && changedAt(worktree, raw) > 0) {
      listed.set(file.path, skippedFile(file.path, reason));
    }
  }

  const changed = skipped.filter(
    ({ path, reason }) => reason !== "ignored" && changedAt(worktree, path) > since,
  );
  for (const { path: raw, reason } of changed.slice(0, MAX_LISTED)) {
    const path = readablePath(raw);
    listed.set(path, skippedFile(path, reason));
  }
  const rest = changed.length - MAX_LISTED;
  const more = rest > 0 ? [skippedFile(`… ${count(rest, "more file")}`, "many")] : [];
  return [...listed.values(), ...more];
}

/** 0 for a path that is gone. One that cannot be looked at may have changed at any time. */
function changedAt(worktree: string, path: RawPath): number {
  try {
    return lstatSync(diskPath(worktree, path)).ctimeMs;
  } catch (error) {
    return hasCode(error, "ENOENT", "ENOTDIR") ? 0 : Infinity;
  }
}
