// The baseline is the state of the files that the user has reviewed. A working tree has one, which
// every session and every host shares.

import { join } from "node:path";
import { readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import { MODES } from "../helpers/git/modes.ts";
import { OBJECT_ID } from "../helpers/snapshot/objects/loose.ts";
import { editTree, type TreeEdits } from "../helpers/snapshot/objects/tree-paths.ts";
import { EMPTY_TREE } from "../helpers/snapshot/objects/tree.ts";
import type { Checkpoint } from "../helpers/snapshot/store/log.ts";
import { pin, readPin } from "../helpers/snapshot/store/pins.ts";
import { type Store, withLock } from "../helpers/snapshot/store/store.ts";
import { comparedTree, trackDiscarded } from "./discarded.ts";
import { BASELINE_LIFE_MS, firstBaseline } from "./first.ts";
import { type Base, followHeads, type TimedSnapshot } from "./incoming.ts";

/** `manifest` and `time` say how the files stood that checkpoints leave out. */
export type Baseline = Base & TimedSnapshot;

const objectId = z.string().regex(OBJECT_ID);
const treeEntry = z.object({ mode: z.string(), id: objectId }).optional();
const schema = z.object({
  tree: objectId,
  manifest: objectId,
  time: z.number(),
  heads: z.array(
    z.object({
      path: z.string(),
      commit: z.string().optional(),
      time: z.number(),
      visit: z.int().optional(),
    }),
  ),
  incoming: z
    .object({ tree: objectId, paths: z.array(z.string()), reasons: z.array(z.string()) })
    .optional(),
  parked: z.array(z.object({ path: z.string(), blob: objectId.optional(), entry: treeEntry })),
  discarded: z.array(z.object({ path: z.string(), entry: treeEntry })).optional(),
  markedAt: z.number().optional(),
});

const FORMAT = { version: 1, schema };
const PIN = "diff-review baseline";

export class BaselineStore {
  readonly #store: Store;
  readonly #folder: string;
  readonly #path: string;

  constructor(store: Store, folder: string) {
    this.#store = store;
    this.#folder = folder;
    this.#path = join(folder, "baseline.json");
  }

  /**
   * What to compare `now` with, once the baseline has taken on what pulls and checkouts have brought.
   * At the end of a turn, pass its start.
   */
  async at(now: TimedSnapshot, turnStart?: Checkpoint): Promise<Baseline> {
    const current = await this.update(now, async (baseline) => {
      const followed = await followHeads(this.#store, baseline, now);
      return trackDiscarded(this.#store, followed, now.tree, turnStart);
    });
    return { ...current, tree: comparedTree(this.#store, current) };
  }

  /** Begins the baseline if there is none, and keeps it from expiring. */
  async renew(now: TimedSnapshot): Promise<void> {
    await this.update(now, async (baseline) => ({ ...baseline }));
  }

  /** `change` runs under the store's lock. What it returns is saved, unless that is its argument. */
  update(now: TimedSnapshot, change: (baseline: Baseline) => Promise<Baseline>): Promise<Baseline> {
    return withLock(this.#store, async () => {
      // Without the pin, the record's trees may have been pruned.
      const isKept = (await readPin(this.#store, PIN)) !== undefined;
      const stored = isKept ? await readRecord(this.#path, FORMAT) : undefined;
      const changed = await change(stored ?? (await firstBaseline(this.#store, this.#folder, now)));
      if (changed !== stored) await this.#save(changed);
      return changed;
    });
  }

  async #save(baseline: Baseline): Promise<void> {
    const { tree, manifest, incoming, parked, discarded = [] } = baseline;
    const needed: TreeEdits = new Map(
      [...parked, ...discarded].flatMap(({ entry }) => (entry ? [[entry.id, entry]] : [])),
    );
    for (const id of [tree, incoming?.tree ?? tree]) {
      if (id !== EMPTY_TREE) needed.set(id, { mode: MODES.tree, id });
    }
    const kept = { tree: editTree(this.#store, EMPTY_TREE, needed), manifest };
    await pin(this.#store, PIN, kept, Date.now() + BASELINE_LIFE_MS);
    await writeRecord(this.#path, FORMAT, baseline);
  }
}
