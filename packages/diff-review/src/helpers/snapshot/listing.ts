// Generated copy of packages/helpers/src/snapshot/listing.ts. Edit that file and run `pnpm sync`.
import { accessSync, constants, readdirSync } from "node:fs";
import { GitError } from "../git/run.ts";
import { Checkout } from "./checkout.ts";
import { type Entries, listEntries } from "./entries.ts";
import { diskPath, type RawPath } from "./paths.ts";
import { readSource } from "./rule-sources.ts";
import { Rules } from "./rules.ts";
import { isForbidden, isGone, look, type Stamp, stampOf } from "./stamp.ts";
import type { Folder, Kind } from "./table.ts";
import type { Visit, Walk } from "./visit.ts";

export interface Listing extends Entries {
  kind: Kind;
  stamp: Stamp;
}

/** For a folder that is as it was, though something below it is not. */
export async function recallFolder(walk: Walk, visit: Visit, cached: Folder): Promise<Listing> {
  const kind = cached.kind(0);
  const rules = kind === "submodule" ? await checkoutRules(walk, visit.path, true) : visit.rules;
  const subfolders = cached
    .children()
    .map((child) => ({ path: child.path, rules, cached: child, trusted: true }));
  return { kind, stamp: cached.stamp(0), rows: cached.entries(), subfolders };
}

/** Reads a folder from the disk and stores its changed files. `undefined` means that it is gone. */
export async function listFolder(walk: Walk, visit: Visit): Promise<Listing | undefined> {
  const place = diskPath(walk.store.worktree, visit.path);
  const stats = look(place);
  if (!stats?.isDirectory()) return undefined;
  const empty = { stamp: stampOf(stats, walk.startTime), rows: [], subfolders: [] };

  let names: RawPath[];
  try {
    accessSync(place, constants.R_OK | constants.X_OK);
    names = readdirSync(place, "latin1");
  } catch (error) {
    if (isGone(error)) return undefined;
    if (isForbidden(error) && visit.path !== "") return { ...empty, kind: "unreadable" };
    throw error;
  }

  const isNested = visit.path !== "" && names.includes(".git");
  const kind = isNested ? await kindOfNested(visit) : "folder";
  const trusted = visit.trusted && visit.cached?.kind(0) === kind;
  const rules =
    kind === "submodule" ? await submoduleRules(walk, visit.path, trusted) : visit.rules;
  if (kind === "repository" || !rules) return { ...empty, kind: "repository" };

  const wanted = names.filter((name) => name !== ".git");
  return { ...empty, kind, ...(await listEntries(walk, { ...visit, rules, trusted }, wanted)) };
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
