// Generated copy of packages/helpers/src/snapshot/scan/list-folder.ts. Edit that file and run `pnpm sync`.
import { accessSync, constants, readdirSync } from "node:fs";
import { GitError } from "../../git/run.ts";
import { diskPath, type RawPath } from "../base/paths.ts";
import { isForbidden, isGone, signatureOf, tryLstat } from "../base/stat.ts";
import { type FolderTable, FolderTableWriter, type RowKind } from "../cache/table.ts";
import { Checkout } from "../rules/checkout.ts";
import { PathRules } from "../rules/rules.ts";
import { readSource } from "../rules/sources.ts";
import type { FolderListing, FolderVisit, WalkContext } from "./context.ts";
import { listEntries } from "./list-entries.ts";

/** For a folder that is as it was, though something below it is not. */
export async function listFromCache(
  walk: WalkContext,
  visit: FolderVisit,
  cached: FolderTable,
): Promise<FolderListing> {
  const isSubmodule = cached.kind(0) === "submodule";
  const rules = isSubmodule ? await checkoutRules(walk, visit.path, true) : visit.rules;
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

  const isNested = visit.path !== "" && names.includes(".git");
  const kind = isNested ? await kindOfNested(visit) : "folder";
  const trusted = visit.trusted && visit.cached?.kind(0) === kind;
  const rules =
    kind === "submodule" ? await submoduleRules(walk, visit.path, trusted) : visit.rules;
  if (kind === "repository" || !rules) return skip("repository");

  const wanted = names.filter((name) => name !== ".git").sort();
  return listEntries(walk, { ...visit, rules, trusted }, { ...own, kind }, wanted);
}

async function kindOfNested({ path, rules }: FolderVisit): Promise<RowKind> {
  await rules.loadIndex();
  if (rules.isTracked(path)) return "submodule";
  return rules.holdsTracked(path) ? "folder" : "repository";
}

/** `undefined` for a submodule that git cannot open, which must not cost us the other files. */
async function submoduleRules(
  walk: WalkContext,
  top: RawPath,
  trusted: boolean,
): Promise<PathRules | undefined> {
  try {
    return await checkoutRules(walk, top, trusted);
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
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
