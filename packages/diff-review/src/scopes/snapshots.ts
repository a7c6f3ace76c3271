// Compares two snapshots. What is not drawn is named: the files that came with git, those that
// checkpoints leave out, and those that were ignored until now.

import { count } from "@pugi/toolkit/text/format";
import type { Baseline } from "../baseline/baseline.ts";
import { incomingPaths, type TimedSnapshot } from "../baseline/incoming.ts";
import { type FileDiff, listedFile, rawPathsOf, withheldFile } from "../changes/file.ts";
import { isWithin, type ReadOptions } from "../changes/read.ts";
import { readTrees } from "../changes/trees.ts";
import { readablePath } from "../helpers/git/patch.ts";
import { type RawPath, withAncestors } from "../helpers/snapshot/base/paths.ts";
import { composeTree } from "../helpers/snapshot/capture.ts";
import { searchLeftOut } from "../helpers/snapshot/left-out-folders.ts";
import { describeSkip, type LeftOutChange } from "../helpers/snapshot/left-out.ts";
import { readManifest, type Snapshot } from "../helpers/snapshot/objects/manifest.ts";
import { differenceTest } from "../helpers/snapshot/objects/tree-diff.ts";
import { treeLookup } from "../helpers/snapshot/objects/tree-paths.ts";
import { EMPTY_TREE } from "../helpers/snapshot/objects/tree.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";

interface SnapshotComparison {
  base: Baseline;
  now: TimedSnapshot;
  /** They know of ignored files that `base` does not. */
  checkpoints: Snapshot[];
  /** The user has then asked to see each file that `base` holds, even if it was once ignored. */
  isBaseReviewed?: boolean;
  paths: string[];
}

/** The name of the entry that stands for the files that were set apart. */
const INCOMING = "Came with git";
const GATE_LOG = /^\.pugi\/quad-review-log(?:\/(?:\.gitignore|[^/]+\.(?:json|md)))?$/;
const MAX_LISTED = 1000;
const SEARCHED_CHECKPOINTS = 40;

export async function compareSnapshots(
  store: Store,
  comparison: SnapshotComparison,
  options?: ReadOptions,
): Promise<FileDiff[]> {
  const { base, now, paths } = comparison;
  const isWanted = (path: RawPath): boolean => isWithin(readablePath(path), paths);
  const trees = { base: base.tree, head: now.tree, paths };
  const entries: FileDiff[] = [];

  const apart = incomingPaths(store, base).filter(isWanted);
  if (base.incoming && options?.opened.has(INCOMING)) {
    trees.base = await composeTree(store, base.tree, base.incoming.tree, apart);
  } else if (base.incoming && apart.length > 0) {
    const reasons = base.incoming.reasons.join(", ");
    const remark = `${count(apart.length, "file")} set apart: ${reasons}`;
    entries.push(listedFile({ path: INCOMING, status: "incoming", remark }));
  }

  const withheld = unignored(store, comparison).filter(
    (path) => isWanted(path) && !options?.opened.has(readablePath(path)),
  );
  for (const side of withheld.length > 0 ? (["base", "head"] as const) : []) {
    trees[side] = await composeTree(store, trees[side], EMPTY_TREE, withheld);
  }
  for (const path of withheld) entries.push(withheldFile(readablePath(path)));

  const onFirst = (files: FileDiff[]): void => options?.onFirst?.([...entries, ...files]);
  const files = await readTrees(store, trees, options && { ...options, onFirst });
  const { changes } = await searchLeftOut(store, base, now);
  return [...entries, ...withLeftOut(files, changes.filter(isNotable), paths)];
}

/** An agent that overwrites `.gitignore` must not bring `.env` onto the screen, or into a patch. */
function unignored(store: Store, comparison: SnapshotComparison): RawPath[] {
  const { base, now, checkpoints, isBaseReviewed } = comparison;
  const earlier = [base, ...checkpoints.slice(-SEARCHED_CHECKPOINTS)];
  const ignoredIn = (id: string): RawPath[] =>
    readManifest(store, id).skipped.flatMap(({ path, reason }) =>
      reason === "ignored" ? path : [],
    );
  const manifests = new Set(earlier.map(({ manifest }) => manifest));
  manifests.delete(now.manifest);
  const ignored = new Set([...manifests].flatMap(ignoredIn));
  // One that is ignored again is named with what checkpoints leave out.
  for (const path of ignored.size > 0 ? ignoredIn(now.manifest) : []) ignored.delete(path);
  const [before, after] = [treeLookup(store, base.tree), treeLookup(store, now.tree)];
  return [...ignored]
    .filter(differenceTest(store, base.tree, now.tree))
    .filter((path) => !(isBaseReviewed && before(path) && after(path)));
}

/** The gate keeps its own log out of git, and adds to it with every run. */
export function isNotable({ path }: LeftOutChange): boolean {
  return !GATE_LOG.test(path);
}

/** Names what checkpoints leave out and has changed. Its content is never read. */
function withLeftOut(files: FileDiff[], changes: LeftOutChange[], paths: string[]): FileDiff[] {
  const present = new Set(
    changes.filter(({ change }) => change !== "gone").map(({ path }) => path),
  );
  // A file that is left out now is missing from the newer tree, but was not deleted.
  const isLeftOutNow = (file: FileDiff): boolean =>
    file.entry.status === "deleted" &&
    withAncestors(rawPathsOf(file)[0] ?? "").some((path) => present.has(path));

  const wanted = changes.filter(({ path }) => isWithin(readablePath(path), paths));
  const named = wanted.slice(0, MAX_LISTED).map(({ path, reason, change, isFolder }) => {
    const remark = `${change}; ${describeSkip(reason)}, not compared`;
    return leftOutFile(readablePath(path) + (isFolder ? "/" : ""), remark);
  });
  const rest = wanted.length - named.length;
  if (rest > 0) named.push(leftOutFile(`… ${count(rest, "more file")}`, "not compared either"));
  return [...files.filter((file) => !isLeftOutNow(file)), ...named];
}

function leftOutFile(path: string, remark: string): FileDiff {
  return listedFile({ path, status: "left out", remark });
}
