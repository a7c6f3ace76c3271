// Generated copy of packages/helpers/src/snapshot/left-out.ts. Edit that file and run `pnpm sync`.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import type { Host } from "@pugi/host/contract/host";
import { pathInside } from "@pugi/toolkit/paths";
import { count } from "@pugi/toolkit/text/format";
import { printableLine } from "@pugi/toolkit/text/printable";
import { LIMITS, MEBIBYTE } from "./base/limits.ts";
import {
  childPath,
  displayPath,
  lastName,
  parentOf,
  type PathKey,
  pathKeyOf,
  type RawPath,
  rawPath,
  withAncestors,
} from "./base/paths.ts";
import { isFolderMode } from "./base/stat.ts";
import {
  type Manifest,
  readManifest,
  type Skipped,
  type SkipReason,
  type Snapshot,
} from "./objects/manifest.ts";
import { treeLookup } from "./objects/tree-paths.ts";
import { isRepositoryTop, type Store } from "./store/store.ts";

/** A path that one of two snapshots left out, and that differs between them. */
export interface LeftOutChange {
  path: RawPath;
  reason: SkipReason;
  change: "new" | "changed" | "gone";
  isFolder: boolean;
}

const SKIP_TEXTS: Record<SkipReason, string> = {
  ignored: "ignored",
  large: `untracked and over ${LIMITS.untrackedFileBytes / MEBIBYTE} MiB`,
  budget: `past the ${LIMITS.untrackedTotalBytes / MEBIBYTE} MiB for all untracked files`,
  repository: "a nested repository",
  special: "a socket, pipe or device",
  unreadable: "not readable",
  changing: "rewritten while it was read",
  git: "git's own files",
};

export function describeSkip(reason: SkipReason): string {
  return SKIP_TEXTS[reason];
}

/**
 * What happened to the paths that a diff of the two trees cannot speak for. It does not look inside
 * a folder that is left out, as `searchLeftOut` does. `time` is when `from` was taken.
 */
export function leftOutChanges(
  store: Store,
  from: Snapshot & { time?: number },
  to: Snapshot,
): LeftOutChange[] {
  if (from.manifest === to.manifest) return [];
  const key = pathKeyOf(store.worktree);
  const [before, after] = [sideOf(store, from, key), sideOf(store, to, key)];
  const changes: LeftOutChange[] = [];
  function add({ path, reason, mode = 0 }: Skipped, change: LeftOutChange["change"]): void {
    changes.push({ path, reason, change, isFolder: isFolderMode(mode) });
  }

  for (const now of after.skipped.values()) {
    const then = before.skipped.get(key(now.path));
    if (then && hasChanged(then, now, from.time)) add(now, "changed");
    else if (!before.skips(now.path)) add(now, before.holds(now.path) ? "changed" : "new");
  }
  for (const then of before.skipped.values()) {
    if (!after.skips(then.path) && !after.holds(then.path)) add(then, "gone");
  }
  for (const { path } of before.heads ?? []) {
    const isGone = after.heads?.every((head) => head.path !== path) && !after.skips(path);
    if (isGone) add({ path: childPath(path, ".git"), reason: "git" }, "gone");
  }
  return changes.sort((one, other) => (one.path < other.path ? -1 : 1));
}

function sideOf(store: Store, snapshot: Snapshot, key: PathKey) {
  const manifest = readManifest(store, snapshot.manifest);
  const skipped = new Map(manifest.skipped.map((entry) => [key(entry.path), entry]));
  const bareFolders = new Set(manifest.bareFolders);
  const find = treeLookup(store, snapshot.tree);
  return {
    skipped,
    heads: manifest.heads,
    skips: (path: RawPath) => withAncestors(key(path)).some((ancestor) => skipped.has(ancestor)),
    holds: (path: RawPath) => bareFolders.has(path) || find(path) !== undefined,
  };
}

function hasChanged(then: Skipped, now: Skipped, thenTime = Infinity): boolean {
  if (then.mtimeMs === undefined) return (now.mtimeMs ?? 0) > thenTime;
  if (then.mode !== now.mode) return true;
  if (then.id && now.id) return then.id !== now.id;
  return then.size !== now.size || then.mtimeMs !== now.mtimeMs;
}

/** Tells the user if checkpoints leave out the working folder, or whole repositories. */
export function noteGap(store: Store, snapshot: Snapshot, host: Pick<Host, "cwd" | "note">): void {
  const gap = describeGap(store, snapshot, host.cwd);
  if (gap !== undefined) host.note(printableLine(gap));
}

function describeGap(store: Store, snapshot: Snapshot, cwd: string): string | undefined {
  const manifest = readManifest(store, snapshot.manifest);
  const here = rawPath(pathInside(store.worktree, realpathSync.native(cwd)) ?? "");
  const reason = reasonUncovered(manifest, here);
  if (reason) {
    return `Checkpoints do not cover ${cwd} (${describeSkip(reason)}), so changes here can be neither reviewed nor restored. Start in another folder, or run \`git init\` in this one.`;
  }
  const repositories = manifest.skipped.filter(({ path, mode = 0 }) => {
    return isFolderMode(mode) && isRepositoryTop(join(store.worktree, displayPath(path)));
  });
  const [first, ...others] = repositories;
  if (!first) return undefined;
  const more = others.length > 0 ? ` and ${count(others.length, "other")}` : "";
  const why =
    first.reason === "repository"
      ? `git cannot open it, or nested repositories hold over ${count(LIMITS.nestedFiles, "file")}`
      : describeSkip(first.reason);
  return `Checkpoints leave out the repository ${displayPath(first.path)} (${why})${more}. Start inside a repository to cover it.`;
}

function reasonUncovered(
  { skipped, bareFolders }: Manifest,
  folder: RawPath,
): SkipReason | undefined {
  const ancestors = withAncestors(folder);
  if (ancestors.some((path) => lastName(path) === ".git")) return "git";
  const around = skipped.find(({ path }) => ancestors.includes(path));
  // A rule such as `tmp/*` leaves out all that is in a folder, and not the folder.
  const isEmptied = bareFolders.includes(folder);
  const inside = isEmptied ? skipped.find(({ path }) => parentOf(path) === folder) : undefined;
  return (around ?? inside)?.reason;
}
