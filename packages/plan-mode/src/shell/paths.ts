import { statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, isAbsolute, resolve } from "node:path";
import { isSecretPath } from "@pugi/host/reading/secrets";
import { Refusal } from "./refusal.ts";
import type { Place } from "./rule.ts";
import { fillUnknown, isKnown } from "./syntax/unknown.ts";

const STREAMS = new Set(["-", "/dev/null", "/dev/stdin"]);

export class PathRefusal extends Refusal {}

/** For a program that prints what the path holds. */
export function checkContent(path: string, place: Place): void {
  const problem = isOwnFile(path, place) ? undefined : objection(path, place)?.problem;
  if (problem) {
    throw new PathRefusal(
      path,
      problem,
      "Read the repository's source instead; `ls` and `find` can still name ignored and secret files.",
    );
  }
}

/** For a program that prints only names and sizes, which ignored and secret files may show. */
export function checkName(path: string, place: Place): void {
  const found = isOwnFile(path, place) ? undefined : objection(path, place);
  if (found?.kind === "outside") {
    throw new PathRefusal(path, found.problem, `Use a path inside ${place.boundary.root}.`);
  }
}

export function isReadable(path: string, { boundary, scope }: Place): boolean {
  return boundary.check(path, scope.cwd).allowed;
}

/** Not `resolve`, which would cancel `link/..` where the system follows the link. */
export function located(path: string, { scope }: Place): string {
  return isAbsolute(path) ? path : `${scope.cwd}/${path}`;
}

export function isFolder(path: string, place: Place): boolean {
  try {
    return statSync(located(path, place)).isDirectory();
  } catch {
    return false;
  }
}

export interface Entry {
  path: string;
  isFolder: boolean;
  isLink: boolean;
}

/** What a folder holds, by name. The empty path is the working folder. */
export async function entriesOf(folder: string, place: Place): Promise<Entry[]> {
  if (!isFolder(folder, place)) return [];
  const prefix = folder === "" || folder.endsWith("/") ? folder : `${folder}/`;
  const found = await readdir(located(folder, place), { withFileTypes: true });
  return found
    .map((entry) => {
      const path = prefix + entry.name;
      return { path, isFolder: entry.isDirectory(), isLink: entry.isSymbolicLink() };
    })
    .toSorted((one, other) => (one.path < other.path ? -1 : 1));
}

/** Everything below a folder that `keep` accepts. It follows no link and enters no rejected folder. */
export async function* walk(
  folder: string,
  place: Place,
  keep: (entry: Entry) => boolean,
): AsyncGenerator<Entry> {
  for (const entry of await entriesOf(folder, place)) {
    if (!keep(entry)) continue;
    yield entry;
    if (entry.isFolder) yield* walk(entry.path, place, keep);
  }
}

function isOwnFile(path: string, { scratch }: Place): boolean {
  return (
    STREAMS.has(path) || (scratch !== undefined && dirname(path) === scratch && /\d$/.test(path))
  );
}

function objection(path: string, place: Place): { kind: string; problem: string } | undefined {
  const sample = fillUnknown(path, "_");
  // A way back in, such as /proc/self/cwd, can lead elsewhere for the program than it does for us.
  if (!`${resolve(place.scope.cwd, sample)}/`.startsWith(`${place.boundary.root}/`)) {
    return { kind: "outside", problem: "is outside the repository" };
  }
  const verdict = place.boundary.check(sample, place.scope.cwd);
  if (!verdict.allowed) {
    return { kind: verdict.kind, problem: verdict.reason.slice(sample.length + 1, -1) };
  }
  const mayBeSecret = !isKnown(path) && isSecretPath(basename(fillUnknown(path, "")) || ".");
  return mayBeSecret ? { kind: "secret", problem: "may hold secrets" } : undefined;
}
