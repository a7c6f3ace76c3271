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
import { pathKeyIn, toPosix } from "../paths.ts";
import { dependencySource, type SourceTest } from "./dependencies.ts";
import { listRepository } from "./listing.ts";
import { isSecretPath } from "./secrets.ts";

export type PathCheck = Allowed | Refused;

interface Allowed {
  allowed: true;
  /** Open this, not the path that was checked. */
  real: string;
  /** Empty for the root. */
  relative: string;
  /** It is ignored, and allowed as part of an installed package. A search from above skips it. */
  isDependency: boolean;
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
  /**
   * The same without following links, for a path from the root that is known to hold none. It allows
   * an installed package only to a search that began in one.
   */
  allows(relative: string, inDependency?: boolean): boolean;
  /** The repository's readable files, from the root and sorted. For a path in a package, those below it. */
  files(path?: string): string[];
}

export interface BoundaryOptions {
  /** Also allow the source of installed packages, as in `node_modules`. */
  dependencies?: boolean;
}

/** All of a project's packages can be a million files, and listing them would freeze the host. */
const MAX_DEPENDENCY_FILES = 20_000;

/** Only what git lists now is allowed, so a file that appears later needs a new boundary. */
export async function openBoundary(
  folder: string,
  signal?: AbortSignal,
  { dependencies = false }: BoundaryOptions = {},
): Promise<Boundary> {
  const files = await listRepository(folder, signal);
  const root = realpathSync.native(folder);
  // Git's index and the disk can spell one name in two ways.
  const diskKey = pathKeyIn(root);
  const keyOf = (path: string) => diskKey(path.normalize());
  const listed = withFolders(files.map(keyOf));
  const fromRoot = (path: string) => toPosix(relative(root, path));
  const sourceTests = new Map<string, SourceTest | undefined>();

  function isDependency(path: string): boolean {
    if (!dependencies || listed.has(keyOf(path))) return false;
    const names = path.split("/");
    const depth =
      1 + names.findIndex((_, last) => !listed.has(keyOf(names.slice(0, last + 1).join("/"))));
    const ignored = join(root, ...names.slice(0, depth));
    if (!sourceTests.has(ignored)) sourceTests.set(ignored, dependencySource(ignored));
    return !names.some(isGitFolder) && !!sourceTests.get(ignored)?.(names.slice(depth).join("/"));
  }

  function refusalKind(real: string, asWritten: string): Refused["kind"] | undefined {
    const inside = fromRoot(real);
    const names = inside.split("/");
    if (names[0] === ".." || isAbsolute(inside)) return "outside";
    if (names.some(isGitFolder)) return "git";
    if (isSecretPath(inside) || isSecretPath(basename(asWritten))) return "secret";
    return allows(inside, true) || !existsSync(real) ? undefined : "ignored";
  }

  function check(path: string, from = root): PathCheck {
    // Not `join`, which would cancel `link/..` before the link is followed.
    const real = realPath(isAbsolute(path) ? path : `${resolve(root, from)}${sep}${path}`);
    const kind = refusalKind(real, path);
    if (kind) return { allowed: false, real, kind, reason: `${path} ${REFUSALS[kind]}.` };
    const inside = fromRoot(real);
    return { allowed: true, real, relative: inside, isDependency: isDependency(inside) };
  }

  function allows(path: string, inDependency = false): boolean {
    return (listed.has(keyOf(path)) || (inDependency && isDependency(path))) && !isSecretPath(path);
  }

  // Only a link needs a check of its own, which spares a large repository most system calls.
  function* readableIn(parent: string, inDependency: boolean): Generator<string> {
    for (const entry of readdirSync(join(root, parent), { withFileTypes: true })) {
      const path = parent + entry.name;
      if (!allows(path, inDependency)) continue;
      if (entry.isDirectory()) yield* readableIn(`${path}/`, inDependency);
      else if (entry.isFile() || (check(path).allowed && isFile(join(root, path)))) yield path;
    }
  }

  function packageFiles(path: string): string[] {
    if (isFile(join(root, path))) return [path];
    const found: string[] = [];
    for (const file of readableIn(`${path}/`, true)) {
      if (found.push(file) > MAX_DEPENDENCY_FILES) {
        throw new Error(`${path} holds too many files to list. Name one package in it.`);
      }
    }
    return found.toSorted();
  }

  let readable: string[] | undefined;
  function filesIn(path = ""): string[] {
    if (isDependency(path)) return packageFiles(path);
    return (readable ??= [...readableIn("", false)].toSorted());
  }

  return { root, check, allows, files: filesIn };
}

function isGitFolder(name: string): boolean {
  return name.toLowerCase() === ".git";
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function withFolders(files: string[]): Set<string> {
  const paths = new Set(["", "."]);
  for (const file of files) {
    for (let path = file; !paths.has(path); path = posix.dirname(path)) paths.add(path);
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
