import { parentOf, type PathKey, pathKeyOf, type RawPath } from "../helpers/snapshot/base/paths.ts";
import { searchLeftOut } from "../helpers/snapshot/left-out-folders.ts";
import type { Skipped } from "../helpers/snapshot/objects/manifest.ts";
import { isFolder } from "../helpers/snapshot/objects/tree.ts";
import type { Store } from "../helpers/snapshot/store/store.ts";
import type { IgnoredHistory } from "../history/ignored.ts";
import { isSameState, type PathState, type SnapshotView } from "../history/snapshot-view.ts";
import { spellingLookup } from "../history/spelling.ts";
import { type KeptPath, type RestoreRequest, RestoreScope } from "./scope.ts";
import type { SavedPath, WorkingTree } from "./working-tree.ts";

export interface Step {
  path: RawPath;
  from?: SavedPath;
  to?: PathState;
  /** The folder is there under this other spelling, and holds something that stays. */
  renameFrom?: RawPath;
}

export interface RestorePlan {
  /** In order, so a folder comes before what it holds. */
  steps: Step[];
  kept: KeptPath[];
  /** Ignored files that have changed, and would be restored if they were named. */
  optional: RawPath[];
  /** Left-out folders that are too large to be searched for changes. */
  unchecked: KeptPath[];
}

export interface PlanInputs {
  store: Store;
  disk: WorkingTree;
  now: SnapshotView;
  target: SnapshotView;
  request: RestoreRequest;
  ignored: IgnoredHistory;
  /** With it, no other path may change. */
  approved?: Set<RawPath>;
}

/** Works out what a restore does. Whatever a step replaces or deletes is then in the store. */
export class Planner {
  readonly #inputs: PlanInputs;
  readonly #key: PathKey;
  readonly #scope: RestoreScope;
  readonly #steps = new Map<RawPath, Step>();
  readonly #kept = new Map<RawPath, KeptPath>();
  readonly #optional: RawPath[] = [];

  constructor(inputs: PlanInputs) {
    this.#inputs = inputs;
    this.#key = pathKeyOf(inputs.store.worktree);
    this.#scope = new RestoreScope(inputs.request, inputs.now, inputs.target, this.#key);
  }

  async plan(): Promise<RestorePlan> {
    const { now, target } = this.#inputs;
    // An undo also takes back what its restore wrote where no checkpoint looks.
    const differing = new Set([...now.differences(target), ...target.restored.keys()]);
    const paths = [...differing].filter((path) => this.#scope.isChosen(path)).sort();
    for (const path of paths) await this.#restore(path);
    for (const path of paths.toReversed()) await this.#remove(path);
    this.#resolveSpellings();
    const unchecked = await this.#nameLeftOut();

    const kept = byPath(this.#kept).filter(
      ({ path, reason }) => reason !== "gate" || this.#scope.holdsNamed(path),
    );
    return { steps: byPath(this.#steps), kept, optional: this.#optional, unchecked };
  }

  /** Whether the path will be as the checkpoint has it. */
  async #restore(path: RawPath): Promise<boolean> {
    const { disk, target } = this.#inputs;
    if (path === "" || this.#steps.has(path)) return true;
    const to = target.get(path) ?? this.#ignoredToRestore(path);
    if (!to || this.#isProtected(path)) return false;
    if (isFolder(to) && this.#holdsOnToIgnored(path)) return false;
    const parent = parentOf(path);
    const hasParent = disk.lstat(parent)?.isDirectory() || (await this.#restore(parent));
    if (!hasParent) return false;

    const from = await this.#save(path);
    if (from === "kept") return false;
    // Nobody recorded the permissions of a skipped folder.
    const isUnknown = isFolder(from) && isFolder(to) && this.#unknownToTarget(path);
    if (isUnknown || isSameState(from, to)) return true;
    const contents = isFolder(from) && !isFolder(to) ? await this.#stepsToEmpty(path) : [];
    return contents !== undefined && this.#add([{ path, from, to }, ...contents]);
  }

  /** An ignored file comes back if it is gone. One that is there changes only on request. */
  #ignoredToRestore(path: RawPath): PathState | undefined {
    const { disk, now, target } = this.#inputs;
    const saved = target.getIgnored(path);
    if (!saved || !disk.isStored(saved.id)) return undefined;
    const stats = disk.lstat(path);
    if (!stats || this.#mayChangeIgnored(path)) return saved;
    if (isSameState(now.getIgnored(path) ?? now.get(path), saved) || this.#isProtected(path)) {
      return undefined;
    }
    if (!stats.isDirectory()) this.#optional.push(path);
    this.#keep({ path, reason: "ignored", change: "changed" });
    return undefined;
  }

  /** An undo takes back what its restore wrote, unless that has been edited since. */
  #mayChangeIgnored(path: RawPath): boolean {
    const { now, target } = this.#inputs;
    const current = now.getIgnored(path);
    const isAsRestored =
      target.restored.has(path) && (!current || current.id === target.restored.get(path));
    return isAsRestored || this.#scope.isNamed(path);
  }

  /** Whether an ignored file is here that must not be deleted. */
  #holdsOnToIgnored(path: RawPath): boolean {
    const { disk, now } = this.#inputs;
    const isIgnoredFile =
      now.isIgnored(path) && !now.isIgnored(parentOf(path)) && disk.lstat(path)?.isFile();
    if (!isIgnoredFile || this.#mayChangeIgnored(path)) return false;
    this.#keep({ path, reason: "ignored" });
    return true;
  }

  async #remove(path: RawPath): Promise<void> {
    const { disk, target, ignored } = this.#inputs;
    if (target.get(path) || target.getIgnored(path) || this.#steps.has(path)) return;
    if (this.#isProtected(path) || this.#holdsOnToIgnored(path)) return;
    const skippedThen = this.#unknownToTarget(path);
    if (skippedThen) return this.#keep({ path: skippedThen.path, reason: skippedThen.reason });
    const isMeant = target.restored.has(path) || this.#scope.isNamed(path);
    if (ignored.since(path) && !isMeant) {
      return this.#keep({ path, reason: "ignored", change: "new" });
    }

    const from = await this.#save(path);
    if (from === undefined || from === "kept") return;
    const remaining = isFolder(from) ? disk.children(path) : [];
    if (remaining.every((child) => this.#isRemoved(child))) this.#add([{ path, from }]);
  }

  /** A folder that stands where a file belongs is saved and removed whole, or not touched. */
  async #stepsToEmpty(folder: RawPath): Promise<Step[] | undefined> {
    const paths = this.#inputs.disk.descendants(folder);
    if (typeof paths === "string") {
      this.#keep({ path: folder, reason: paths });
      return undefined;
    }
    const steps: Step[] = [];
    for (const path of paths) {
      if (this.#isProtected(path)) return undefined;
      if (!this.#scope.isNamed(folder) && this.#holdsOnToIgnored(path)) {
        this.#keep({ path: folder, reason: "occupied" });
        return undefined;
      }
      const from = await this.#save(path);
      if (from === "kept") return undefined;
      if (from) steps.push({ path, from });
    }
    return steps;
  }

  /** Where letter case is ignored, a path cannot be made while another spelling of it stays. */
  #resolveSpellings(): void {
    const { store, disk, now } = this.#inputs;
    const spellingNow = spellingLookup(store, now, this.#key);
    const blocked = new Set<RawPath>();
    for (const step of byPath(this.#steps).filter(({ from }) => !from)) {
      const other = spellingNow(step.path) ?? step.path;
      const isTaken = other !== step.path && disk.lstat(other) && !this.#isRemoved(other);
      if (isTaken && isFolder(step.to) && disk.lstat(other)?.isDirectory()) {
        step.renameFrom = other;
      } else if (isTaken || blocked.has(parentOf(step.path))) {
        blocked.add(step.path);
        this.#steps.delete(step.path);
      }
    }
  }

  /** A change to what the checkpoint left out must not pass in silence. Returns what was not searched. */
  async #nameLeftOut(): Promise<KeptPath[]> {
    const { store, now, request } = this.#inputs;
    const { changes, unchecked } = await searchLeftOut(store, request.target, now.snapshot);
    for (const change of changes) {
      const { path } = change;
      if (this.#steps.has(path) || !this.#scope.isChosen(path)) continue;
      const protection = this.#scope.protection(path);
      this.#keep(protection && protection.reason !== change.reason ? protection : change);
    }
    return unchecked.filter(({ path }) => this.#scope.isChosen(path));
  }

  async #save(path: RawPath): Promise<SavedPath | "kept" | undefined> {
    const saved = await this.#inputs.disk.save(path);
    if (typeof saved !== "string") return saved;
    this.#keep({ path, reason: saved });
    return "kept";
  }

  /** Adds all of the steps or none. */
  #add(steps: Step[]): boolean {
    const unapproved = steps.find(({ path }) => this.#inputs.approved?.has(path) === false);
    if (unapproved) this.#keep({ path: unapproved.path, reason: "unapproved" });
    else for (const step of steps) this.#steps.set(step.path, step);
    return !unapproved;
  }

  #isRemoved(path: RawPath): boolean {
    return this.#steps.has(path) && !this.#steps.get(path)?.to;
  }

  /** The checkpoint does not say what was at such a path, so what is there may not be new at all. */
  #unknownToTarget(path: RawPath): Skipped | undefined {
    const { target } = this.#inputs;
    return target.restored.has(path) ? undefined : target.skipping(path);
  }

  #isProtected(path: RawPath): boolean {
    const protection = this.#scope.protection(path);
    if (protection) this.#keep(protection);
    return protection !== undefined;
  }

  #keep(kept: KeptPath): void {
    this.#kept.set(kept.path, kept);
  }
}

function byPath<Value extends { path: RawPath }>(values: Map<RawPath, Value>): Value[] {
  return [...values.values()].sort((one, other) => (one.path < other.path ? -1 : 1));
}
