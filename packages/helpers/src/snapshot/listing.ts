import { accessSync, constants, readdirSync } from "node:fs";
import { GitError } from "../git/run.ts";
import { Checkout } from "./checkout.ts";
import { listEntries, type Listing } from "./entries.ts";
import { diskPath, type RawPath } from "./paths.ts";
import { readSource } from "./rule-sources.ts";
import { Rules } from "./rules.ts";
import { isForbidden, isGone, look, stampOf } from "./stamp.ts";
import { type Folder, FolderWriter, type Kind } from "./table.ts";
import type { Visit, Walk } from "./visit.ts";

/** For a folder that is as it was, though something below it is not. */
export async function recallFolder(walk: Walk, visit: Visit, cached: Folder): Promise<Listing> {
  const isSubmodule = cached.kind(0) === "submodule";
  const rules = isSubmodule ? await checkoutRules(walk, visit.path, true) : visit.rules;
  const subfolders = cached
    .children()
    .map((child) => ({ path: child.path, rules, cached: child, trusted: true }));
  return { folder: cached, subfolders };
}

/** Reads a folder from the disk and stores its changed files. `undefined` means that it is gone. */
export async function listFolder(walk: Walk, visit: Visit): Promise<Listing | undefined> {
  const place = diskPath(walk.store.worktree, visit.path);
  const stats = look(place);
  if (!stats?.isDirectory()) return undefined;
  const own = { name: visit.path, stamp: stampOf(stats, walk.startTime) };
  function skip(kind: Kind): Listing {
    return { folder: new FolderWriter({ ...own, kind }, []).finish(), subfolders: [] };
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

async function kindOfNested({ path, rules }: Visit): Promise<Kind> {
  await rules.loadIndex();
  if (rules.isTracked(path)) return "submodule";
  return rules.holdsTracked(path) ? "folder" : "repository";
}

/** `undefined` for a submodule that git cannot open, which must not cost us the other files. */
async function submoduleRules(
  walk: Walk,
  top: RawPath,
  trusted: boolean,
): Promise<Rules | undefined> {
  try {
    return await checkoutRules(walk, top, trusted);
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

export async function checkoutRules(walk: Walk, top: RawPath, trusted: boolean): Promise<Rules> {
  const checkout = new Checkout(walk.store, top);
  const rules = new Rules(checkout);
  walk.rules.push(rules);
  if (trusted) return rules;

  const { source, names } = await readSource(checkout);
  if (source.packs) walk.blobs.borrow(source.packs);
  walk.sources.set(top, source);
  await rules.loadIndex(names);
  return rules;
}
