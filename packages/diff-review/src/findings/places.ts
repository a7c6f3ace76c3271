// Finds the working files that a report means by its URIs.

import { existsSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { getOrCreate } from "@pugi/toolkit/maps";
import { toPosix } from "@pugi/toolkit/paths";
import { ignoredTest } from "../changes/ignored.ts";
import type { Project } from "../project.ts";

export interface Place {
  /** From the root. */
  path: string;
  /** The folder that the report takes for the root, or that its relative paths start from. */
  base: string;
  /** The report was made in another checkout, as in CI, so only the end of its path matched. */
  isGuessed?: boolean;
}

export const ABSOLUTE = /^(?:\/|[a-z][\w+.-]*:)/i;

/** The place of each URI that has one. An ignored file has none, as it must not be drawn unasked. */
export async function findPlaces(project: Project, uris: string[]): Promise<Map<string, Place>> {
  const distinct = [...new Set(uris)];
  const absolute = distinct.filter((uri) => ABSOLUTE.test(uri));
  const others = distinct.filter((uri) => !ABSOLUTE.test(uri));
  const isFromHere = absolute.some((uri) => underRoot(project, uri).length > 0);
  const places = new Map([
    ...withCommonBase(project, others, (uri) => fromRootOrCwd(project, uri)),
    ...withCommonBase(project, absolute, isFromHere ? (uri) => underRoot(project, uri) : endsOf),
  ]);
  const isIgnored = ignoredTest(project);
  for (const [uri, { path }] of places) if (await isIgnored(path)) places.delete(uri);
  return places;
}

/** One run of a tool has one base: that under which most of its files exist. */
function withCommonBase(
  { root }: Project,
  uris: string[],
  candidatesOf: (uri: string) => Place[],
): Map<string, Place> {
  const byBase = new Map<string, Map<string, Place>>();
  for (const uri of uris) {
    for (const place of candidatesOf(uri)) {
      if (place.path.startsWith("../") || !existsSync(join(root, place.path))) continue;
      getOrCreate(byBase, place.base, () => new Map()).set(uri, place);
    }
  }
  const [largest] = [...byBase.values()].toSorted((one, other) => other.size - one.size);
  return largest ?? new Map<string, Place>();
}

function fromRootOrCwd({ root, cwd }: Project, uri: string): Place[] {
  const bases = [".", toPosix(relative(root, cwd)) || "."];
  return bases.map((base) => ({ base, path: posix.join(base, uri) }));
}

function underRoot({ root }: Project, uri: string): Place[] {
  const [base, path] = [namesIn(toPosix(root)).join("/"), namesIn(uri).join("/")];
  return path.startsWith(`${base}/`) ? [{ base, path: path.slice(base.length + 1) }] : [];
}

function endsOf(uri: string): Place[] {
  const names = namesIn(uri);
  return names.map((_, index) => ({
    base: names.slice(0, index).join("/"),
    path: names.slice(index).join("/"),
    isGuessed: true,
  }));
}

function namesIn(uri: string): string[] {
  const path = uri.replace(/^file:(?:\/\/localhost(?=\/))?/i, "");
  return posix.normalize(`/${path}`).split("/").filter(Boolean);
}
