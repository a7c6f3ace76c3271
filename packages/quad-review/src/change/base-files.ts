// The gate's own files in a repository. They come from the base, so a change cannot weaken its gate.

import { isUtf8 } from "node:buffer";
import { readdir } from "node:fs/promises";
import { join, posix } from "node:path";
import { UsageError } from "@pugi/toolkit/errors";
import { repositoryOptionsPath } from "@pugi/toolkit/options/load";
import { PLUGIN_NAME } from "../config/options.ts";
import { gitBytes, type GitContext } from "../helpers/git/run.ts";

export const OPTIONS_PATH = repositoryOptionsPath(PLUGIN_NAME);
export const GUIDANCE_PATH = ".pugi/review.md";

/** What became of one of these files. */
export interface BaseFile {
  path: string;
  isOnBase: boolean;
  /** Why the version on the base cannot be used. */
  fault?: UsageError;
}

interface BaseText extends BaseFile {
  text?: string;
}

interface GitObject {
  path: string;
  header: string;
  bytes: Buffer;
}

const MAX_BYTES = 1024 * 1024;

/** People link the guidance to their AGENTS.md, so links within the commit are followed. */
async function readObjects(
  context: GitContext,
  base: string,
  paths: string[],
): Promise<GitObject[]> {
  if (paths.length === 0) return [];
  const input = paths.map((path) => `${base}:${path}\n`).join("");
  let output = await gitBytes(context, ["cat-file", "--batch", "--follow-symlinks"], { input });
  // Each answer is a header and, if that ends in a size, so many bytes and a line feed.
  return paths.map((path) => {
    const start = output.indexOf("\n") + 1;
    const header = output.toString("utf8", 0, start);
    const size = / (\d+)\n$/.exec(header)?.[1];
    const bytes = output.subarray(start, start + Number(size ?? 0));
    output = output.subarray(size === undefined ? start : start + bytes.length + 1);
    return { path, header, bytes };
  });
}

export async function readBaseFile(
  context: GitContext,
  base: string,
  path: string,
): Promise<Buffer | undefined> {
  const [object] = await readObjects(context, base, [path]);
  return object && contentOf(context, base, object);
}

async function contentOf(
  context: GitContext,
  base: string,
  { path, header, bytes }: GitObject,
): Promise<Buffer | undefined> {
  if (/^\w+ blob /.test(header)) {
    if (bytes.length <= MAX_BYTES) return bytes;
    throw new UsageError(`${path} is larger than 1 MB.`, "Shorten it.");
  }
  // Git says the same when the link is the folder, which need not hold this file at all.
  if (/^(?:symlink|dangling|loop) /.test(header) && (await isListed(context, base, path))) {
    throw new UsageError(`${path} links to no file of the repository.`, "Make it a plain file.");
  }
  return undefined;
}

async function isListed(context: GitContext, base: string, path: string): Promise<boolean> {
  return (await gitBytes(context, ["ls-tree", base, "--", path])).length > 0;
}

export async function readBaseTexts(
  context: GitContext,
  base: string,
  paths: string[],
): Promise<BaseText[]> {
  const objects = await readObjects(context, base, paths);
  return Promise.all(objects.map((object) => toBaseText(context, base, object)));
}

async function toBaseText(context: GitContext, base: string, object: GitObject): Promise<BaseText> {
  const { path } = object;
  try {
    const bytes = await contentOf(context, base, object);
    if (!bytes) return { path, isOnBase: false };
    if (!isUtf8(bytes) || bytes.includes(0)) {
      throw new UsageError(`${path} is not UTF-8 text.`, "Save it as UTF-8.");
    }
    return { path, isOnBase: true, text: new TextDecoder().decode(bytes) };
  } catch (error) {
    return unusable(path, error);
  }
}

export function unusable(path: string, error: unknown): BaseFile {
  if (!(error instanceof UsageError)) throw error;
  return { path, isOnBase: true, fault: error };
}

/** An unusable file stops every change but one that edits it, or its repair could never pass. */
export function refuseUnusable(baseFiles: BaseFile[], changedPaths: Set<string>): void {
  for (const { path, fault } of baseFiles) {
    if (!fault || changedPaths.has(path)) continue;
    throw new UsageError(
      fault.message,
      `${fault.next} The gate reads it from the base. Until the repair is merged, it reviews only a change that edits the file.`,
    );
  }
}

/** Says where the gate did not use what the user sees in the working tree. */
export async function baseFileNotes(
  { root }: GitContext,
  baseFiles: BaseFile[],
  changedPaths: Set<string>,
): Promise<string[]> {
  const folder = posix.dirname(GUIDANCE_PATH);
  const names = await readdir(join(root, folder)).catch(() => []);
  const onDisk = names.map((name) => `${folder}/${name}`);

  return baseFiles.flatMap(({ path, isOnBase, fault }) => {
    if (fault) {
      return `This change edits ${path}. The gate ran without the version on the base: ${fault.message}`;
    }
    if (changedPaths.has(path)) {
      return `This change edits ${path}. The gate used the version on the base.`;
    }
    const unused = isOnBase ? undefined : onDisk.find((name) => name.toLowerCase() === path);
    return unused === undefined ? [] : `${unused} was not used: the base commit has no ${path}.`;
  });
}
