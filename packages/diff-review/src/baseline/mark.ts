import { type FileDiff, partlyApplied, rawPathsOf, type ViewedChange } from "../changes/file.ts";
import { type RawPath, withAncestors } from "../helpers/snapshot/base/paths.ts";
import { writeObject } from "../helpers/snapshot/objects/loose.ts";
import { editTree, type TreeEdits, treeLookup } from "../helpers/snapshot/objects/tree-paths.ts";
import { fileOf } from "../helpers/snapshot/objects/tree.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import type { Baseline } from "./baseline.ts";
import { comparedTree } from "./discarded.ts";
import type { TimedSnapshot } from "./incoming.ts";

export interface Marking {
  viewed: ViewedChange[];
  /** The new side of what was shown. */
  now: TimedSnapshot;
  /**
   * For a diff that did not start at the baseline, the trees from its start on. A file that was
   * last reviewed in none of them has earlier changes that this diff did not show.
   */
  covered?: string[];
  /** Every entry of the diff, if that was all that is unreviewed. */
  listed?: FileDiff[];
}

/** The baseline with what was viewed. The caller holds the store's lock. */
export async function markViewed(
  store: Store,
  baseline: Baseline,
  { viewed, now, covered, listed }: Marking,
): Promise<Baseline> {
  const shown = treeLookup(store, now.tree);
  const reviewed = treeLookup(store, comparedTree(store, baseline));
  const earlier = covered?.map((tree) => treeLookup(store, tree));
  const isCovered = (path: RawPath): boolean =>
    earlier?.some((find) => find(path)?.id === reviewed(path)?.id) ?? true;

  const edits: TreeEdits = new Map();
  for (const { file, hunks } of viewed.filter((change) => change.file.entry.patch !== "")) {
    const paths = rawPathsOf(file);
    // Hunks apply to the old side that they were shown with, and another viewer may have moved on.
    const fits = !hunks || reviewed(paths[0] ?? "")?.id === file.entry.oldId;
    if (!fits || !paths.every(isCovered)) continue;
    const part = hunks && writeObject(store, "blob", await partlyApplied(store, file, hunks));
    for (const path of paths) {
      const entry = fileOf(shown(path));
      edits.set(path, entry && { mode: entry.mode, id: part ?? entry.id });
    }
  }

  for (const path of viewed.flatMap(({ file }) => file.entry.standsFor ?? [])) {
    if (isCovered(path)) edits.set(path, shown(path));
  }

  const marked = { ...baseline, markedAt: Date.now() };
  const seen = new Set(viewed.map(({ file }) => file.path));
  const allSeen = (status: FileDiff["entry"]["status"]): boolean =>
    listed?.every((file) => file.entry.status !== status || seen.has(file.path)) ?? false;
  if (allSeen("incoming")) marked.incoming = undefined;
  // The old manifest is what knows that a withheld file was ignored.
  if (allSeen("left out") && !listed?.some(({ entry }) => entry.status === "withheld")) {
    Object.assign(marked, { manifest: now.manifest, time: now.time });
    for (const file of listed?.filter(({ entry }) => entry.status === "left out") ?? []) {
      const path = (rawPathsOf(file)[0] ?? "").replace(/\/$/, "");
      if (!shown(path)) edits.set(path, undefined);
    }
  }
  const discarded = baseline.discarded?.filter(({ path }) =>
    withAncestors(path).every((name) => !edits.has(name)),
  );
  return { ...marked, discarded, tree: editTree(store, baseline.tree, edits) };
}
