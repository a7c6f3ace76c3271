import { setTimeout as sleep } from "node:timers/promises";
import { TestRepository } from "@pugi/testkit/repository";
import type { Limits } from "../../src/snapshot/base/limits.ts";
import { capture } from "../../src/snapshot/capture.ts";
import { openStore, type Store } from "../../src/snapshot/store/store.ts";

export const RESIDENT = { status() {}, async post() {} };

export async function storeOf(
  { root }: { root: string },
  limits: Partial<Limits> = {},
): Promise<Store> {
  const store = await openStore({ cwd: root });
  return { ...store, limits: { ...store.limits, ...limits } };
}

export function gitIn(store: Store, ...args: string[]): string {
  return new TestRepository(store.root).git(...args);
}

export function filesOf(store: Store, tree: string): string[] {
  return gitIn(store, "ls-tree", "-r", "--name-only", tree).split("\n").filter(Boolean);
}

/** Waits until the stat cache may trust the files, so that the next capture really relies on it. */
export async function capturedFiles(store: Store): Promise<string[]> {
  await sleep(30);
  return filesOf(store, (await capture(store)).tree);
}
