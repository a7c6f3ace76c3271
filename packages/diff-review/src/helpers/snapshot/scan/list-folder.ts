// Generated copy of packages/helpers/src/snapshot/scan/list-folder.ts. Edit that file and run `pnpm sync`.
import { accessSync, constants, readdirSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { diskPath, displayPath, type RawPath } from "../base/paths.ts";
import { isForbidden, isGone, signatureOf, tryLstat } from "../base/stat.ts";
import { type FolderTable, FolderTableWriter, type RowKind } from "../cache/table.ts";
import { Checkout } from "../rules/checkout.ts";
import { PathRules } from "../rules/rules.ts";
import { readSource } from "../rules/sources.ts";
import { isRepositoryTop } from "../store/store.ts";
import type { FolderListing, FolderVisit, WalkContext } from "./context.ts";
import { listEntries } from "./list-entries.ts";

/** For a folder that is as it was, though something below it is not. */
export async function listFromCache(
  walk: WalkContext,
  visit: FolderVisit,
  cached: FolderTable,
): Promise<FolderListing> {
  const isCheckout = cached.kind(0) === "checkout";
  const rules = isCheckout ? await checkoutRules(walk, visit.path, true) : visit.rules;
  const subfolders = cached
    .children()
    .map((child) => ({ path: child.path, rules, cached: child, trusted: true }));
  return { folder: cached, subfolders };
}

/** Reads a folder from the disk and stores its changed files. `undefined` means that it is gone. */
export async function listFromDisk(
  walk: WalkContext,
  visit: FolderVisit,
): Promise<FolderListing | undefined> {
  const place = diskPath(walk.store.worktree, visit.path);
  const stats = tryLstat(place);
  if (!stats?.isDirectory()) return undefined;
  const own = { name: visit.path, signature: signatureOf(stats, walk.startTime) };
  function skip(kind: RowKind): FolderListing {
    return { folder: new FolderTableWriter({ ...own, kind }, []).finish(), subfolders: [] };
  }

  let names: RawPath[];
  try {
    accessSync(place, constants.R_OK | constants.X_OK);
    names = readdirSync(place, "latin1");
  } catch (error) {
    if (isGone(error)) return undefined;
    if (isForbidden(error) && visit.path !== "") return skip("unreadable");
    throw error;
  }

  const wanted = names.filter((name) => name !== ".git").sort();
  const kind = names.includes(".git") && (await hasOwnRules(walk, visit)) ? "checkout" : "folder";
  const isSameKind = visit.cached?.kind(0) === kind;
  const trusted =
    isSameKind && (kind === "checkout" ? walk.sources.has(visit.path) : visit.trusted);
  const rules = kind === "checkout" ? await nestedRules(walk, visit, trusted) : visit.rules;
  if (!rules) return skip("repository");
  return listEntries(walk, { ...visit, rules, trusted }, { ...own, kind }, wanted);
}

/** A `git init` in a folder whose files the outer repository tracks does not take them from it. */
async function hasOwnRules(walk: WalkContext, { path, rules }: FolderVisit): Promise<boolean> {
  if (path === "" || !isRepositoryTop(join(walk.store.worktree, displayPath(path)))) return false;
  await rules.loadIndex();
  return !rules.holdsTracked(path);
}

/** `undefined` for a repository that git cannot open or that is past the limit. Neither may cost us the other files. */
async function nestedRules(
  walk: WalkContext,
  visit: FolderVisit,
  trusted: boolean,
): Promise<PathRules | undefined> {
  try {
    const rules = await checkoutRules(walk, visit.path, trusted);
    const isExempt = visit.rules.isTracked(visit.path) || visit.cached?.kind(0) === "checkout";
    if (isExempt || nestedFileCount(walk) <= walk.store.limits.nestedFiles) return rules;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  walk.sources.delete(visit.path);
  return undefined;
}

function nestedFileCount({ sources }: WalkContext): number {
  const nested = [...sources.values()].filter(({ top }) => top !== "");
  return nested.reduce((sum, { trackedCount }) => sum + trackedCount, 0);
}

export async function checkoutRules(
  walk: WalkContext,
  top: RawPath,
  trusted: boolean,
): Promise<PathRules> {
  const checkout = new Checkout(walk.store, top);
  const rules = new PathRules(checkout);
  walk.rules.push(rules);
  if (trusted) return rules;

  const { source, names } = await readSource(checkout);
  if (source.packs) walk.blobs.borrow(source.packs);
  walk.sources.set(top, source);
  await rules.loadIndex(names);
  return rules;
}
