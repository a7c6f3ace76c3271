import { parentOf, type RawPath, withAncestors } from "../helpers/snapshot/base/paths.ts";
import type { SkipReason } from "../helpers/snapshot/objects/manifest.ts";
import {
  isFolder,
  isSameState,
  type PathState,
  type SnapshotView,
} from "../history/snapshot-view.ts";
import type { SavedPath, WorkingTree } from "./working-tree.ts";

/** A folder in either list stands for all that it holds. */
export interface PathSelection {
  /** Absent means everything. */
  only?: RawPath[];
  except: RawPath[];
}

export interface Step {
  path: RawPath;
  from?: SavedPath;
  to?: PathState;
}

export interface KeptPath {
  path: RawPath;
  reason: SkipReason | "asked";
}

export interface RestorePlan {
  /** In order, so a folder comes before what it holds. */
  steps: Step[];
  /** Paths that differ from the checkpoint, or may, and stay as they are. */
  kept: KeptPath[];
}

/** Works out what a restore does. Whatever a step replaces or deletes is then in the store. */
export class Planner {
  readonly #disk: WorkingTree;
  readonly #now: SnapshotView;
  readonly #target: SnapshotView;
  readonly #only: Set<RawPath> | undefined;
  readonly #except: Set<RawPath>;
  readonly #laterSubmodules: Set<RawPath>;
  readonly #steps = new Map<RawPath, Step>();
  readonly #kept = new Map<RawPath, KeptPath>();

  constructor(
    disk: WorkingTree,
    now: SnapshotView,
    target: SnapshotView,
    { only, except }: PathSelection,
  ) {
    this.#disk = disk;
    this.#now = now;
    this.#target = target;
    this.#only = only && new Set(only);
    this.#except = new Set(except);
    this.#laterSubmodules = new Set(now.manifest.submodules);
    for (const path of target.manifest.submodules) this.#laterSubmodules.delete(path);
  }

  async plan(): Promise<RestorePlan> {
    // An undo also takes back what its restore wrote where no checkpoint looks.
    const differing = new Set([
      ...this.#now.differences(this.#target),
      ...this.#target.restored.keys(),
    ]);
    const paths = [...differing].filter((path) => this.#isChosen(path)).sort();
    for (const path of paths) await this.#restorePath(path);
    for (const path of paths.toReversed()) await this.#remove(path);

    const newlySkipped = this.#now.manifest.skipped.filter(({ path }) => {
      return this.#isChosen(path) && !this.#target.skipping(path) && !this.#target.get(path);
    });
    for (const skipped of newlySkipped) if (!this.#steps.has(skipped.path)) this.#keep(skipped);
    return { steps: byPath(this.#steps), kept: byPath(this.#kept) };
  }

  async #restorePath(path: RawPath): Promise<boolean> {
    if (path === "" || this.#steps.has(path)) return true;
    const to = this.#target.get(path);
    if (!to || this.#isProtected(path)) return false;
    const parent = parentOf(path);
    const hasParent = this.#disk.lstat(parent)?.isDirectory() || (await this.#restorePath(parent));
    if (!hasParent) return false;

    const from = await this.#save(path);
    if (from === "kept") return false;
    if (isFolder(from) && !isFolder(to) && !(await this.#removeFolder(path))) return false;
    // Nobody recorded the permissions of a skipped folder.
    const isUnknown = isFolder(from) && isFolder(to) && this.#unknownToTarget(path);
    if (!isUnknown && !isSameState(from, to)) this.#steps.set(path, { path, from, to });
    return true;
  }

  async #remove(path: RawPath): Promise<void> {
    if (this.#target.get(path) || this.#steps.has(path) || this.#isProtected(path)) return;
    const skippedThen = this.#unknownToTarget(path);
    if (skippedThen) return this.#keep(skippedThen);

    const from = await this.#save(path);
    if (from === undefined || from === "kept") return;
    const remaining = isFolder(from) ? this.#disk.children(path) : [];
    if (remaining.every((child) => this.#steps.has(child) && !this.#steps.get(child)?.to)) {
      this.#steps.set(path, { path, from });
    }
  }

  /** A folder that stands where a file belongs is saved and removed whole, or not touched. */
  async #removeFolder(folder: RawPath): Promise<boolean> {
    const paths = this.#disk.descendants(folder);
    if (typeof paths === "string") {
      this.#keep({ path: folder, reason: paths });
      return false;
    }
    const steps: Step[] = [];
    for (const path of paths) {
      const from = this.#isProtected(path) ? "kept" : await this.#save(path);
      if (from === "kept") return false;
      if (from) steps.push({ path, from });
    }
    for (const step of steps) this.#steps.set(step.path, step);
    return true;
  }

  async #save(path: RawPath): Promise<SavedPath | "kept" | undefined> {
    const held = await this.#disk.save(path);
    if (typeof held !== "string") return held;
    this.#keep({ path, reason: held });
    return "kept";
  }

  /** The checkpoint does not say what was at such a path, so what is there may not be new at all. */
  #unknownToTarget(path: RawPath): KeptPath | undefined {
    return this.#target.restored.has(path) ? undefined : this.#target.skipping(path);
  }

  #isChosen(path: RawPath): boolean {
    return !this.#only || withAncestors(path).some((ancestor) => this.#only?.has(ancestor));
  }

  #isProtected(path: RawPath): boolean {
    const protection = this.#protection(path);
    if (protection) this.#keep(protection);
    return protection !== undefined;
  }

  #protection(path: RawPath): KeptPath | undefined {
    for (const ancestor of withAncestors(path)) {
      if (this.#except.has(ancestor)) return { path: ancestor, reason: "asked" };
      if (this.#laterSubmodules.has(ancestor)) return { path: ancestor, reason: "repository" };
    }
    const skipped = this.#now.skipping(path);
    return skipped?.reason === "repository" || skipped?.reason === "unreadable"
      ? skipped
      : undefined;
  }

  #keep(kept: KeptPath): void {
    this.#kept.set(kept.path, kept);
  }
}

function byPath<Value extends { path: RawPath }>(values: Map<RawPath, Value>): Value[] {
  return [...values.values()].sort((one, other) => (one.path < other.path ? -1 : 1));
}
