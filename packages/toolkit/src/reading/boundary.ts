import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import {
  basename,
  dirname,
  isAbsolute,
  join,
  parse,
  posix,
  relative,
  resolve,
  sep,
} from "node:path";
import { listRepository } from "./listing.ts";
import { isSecretPath } from "./secrets.ts";

export type PathCheck = Allowed | Refused;

interface Allowed {
  allowed: true;
  /** Open this, not the path that was checked. */
  real: string;
  /** Empty for the root. */
  relative: string;
}

interface Refused {
  allowed: false;
  real: string;
  kind: keyof typeof REFUSALS;
  reason: string;
}

const REFUSALS = {
  outside: "is outside the repository",
  git: "is part of git's own data",
  secret: "may hold secrets",
  ignored: "is ignored by git, or not among the files that it lists",
};

/** What a model's child may read: one repository, less `.git` and its ignored and secret files. */
export interface Boundary {
  /** A real path. */
  root: string;
  /**
   * Judges a path by where it really leads. A folder that is allowed can still hold files that are
   * not. A missing path gives nothing away, so it is refused only for its name or its place.
   */
  check(path: string, from?: string): PathCheck;
  /** The same without asking the disk, for a path from the root that is known to hold no link. */
  allows(relative: string): boolean;
  /** Every file that may be read, relative to the root and sorted. */
  files(): string[];
}

/** Only what git lists now is allowed, so a file that appears later needs a new boundary. */
export async function openBoundary(folder: string, signal?: AbortSignal): Promise<Boundary> {
  const files = await listRepository(folder, signal);
  const root = realpathSync.native(folder);
  const listed = withFolders(files);
  const fromRoot = (path: string) => relative(root, path).replaceAll(sep, "/");

  function refusalKind(real: string, asWritten: string): Refused["kind"] | undefined {
    const inside = fromRoot(real);
    const names = inside.split("/");
    if (names[0] === ".." || isAbsolute(inside)) return "outside";
    if (names.some((name) => name.toLowerCase() === ".git")) return "git";
    if (isSecretPath(inside) || isSecretPath(basename(asWritten))) return "secret";
    return listed.has(inside.normalize()) || !existsSync(real) ? undefined : "ignored";
  }

  function check(path: string, from = root): PathCheck {
    // Not `join`, which would cancel `link/..` before the link is followed.
    const real = realPath(isAbsolute(path) ? path : `${resolve(root, from)}${sep}${path}`);
    const kind = refusalKind(real, path);
    if (kind) return { allowed: false, real, kind, reason: `${path} ${REFUSALS[kind]}.` };
    return { allowed: true, real, relative: fromRoot(real) };
  }

  function allows(path: string): boolean {
    return listed.has(path.normalize()) && !isSecretPath(path);
  }

  // Only a link needs a check of its own, which spares a large repository most system calls.
  function readableIn(parent: string): string[] {
    return readdirSync(join(root, parent), { withFileTypes: true }).flatMap((entry) => {
      const path = parent + entry.name;
      if (!allows(path)) return [];
      if (entry.isDirectory()) return readableIn(`${path}/`);
      return entry.isFile() || (check(path).allowed && isFile(join(root, path))) ? path : [];
    });
  }

  let readable: string[] | undefined;
  return { root, check, allows, files: () => (readable ??= readableIn("").toSorted()) };
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function withFolders(files: string[]): Set<string> {
  const paths = new Set(["", "."]);
  for (const file of files) {
    for (let path = file.normalize(); !paths.has(path); path = posix.dirname(path)) paths.add(path);
  }
  return paths;
}

/** Follows links as far as the path exists. Below a missing folder, it asks the disk nothing. */
export function realPath(path: string): string {
  const whole = tryRealPath(path);
  if (whole !== undefined) return whole;
  const parent = tryRealPath(dirname(path));
  if (parent !== undefined) return join(parent, basename(path));

  let real = parse(path).root;
  const missing: string[] = [];
  for (const name of path.slice(real.length).split(sep)) {
    const next = missing.length === 0 ? tryRealPath(join(real, name)) : undefined;
    if (next !== undefined) real = next;
    else if (name === "..") missing.pop();
    else if (name !== "" && name !== ".") missing.push(name);
  }
  return join(real, missing.join(sep));
}

function tryRealPath(path: string): string | undefined {
  return existsSync(path) ? realpathSync.native(path) : undefined;
}
