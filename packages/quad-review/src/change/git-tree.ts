import { isAbsolute, relative, resolve } from "node:path";
import { toPosix } from "@pugi/toolkit/paths";
import {
  decodeFile,
  type FileText,
  MAX_FILE_BYTES,
  NOT_A_FILE,
  type Tree,
  withheld,
} from "@pugi/toolkit/reading/tree";
import { indexBeingCommitted } from "../helpers/git/comparison.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { gitList } from "../helpers/git/run.ts";
import { readBlobs } from "../helpers/git/samples.ts";
import { prefetch } from "./partial-clone.ts";

/** A file or link as `ls-tree` or `ls-files --stage` lists it. A submodule's mode is 16xxxx. */
const ENTRY = /^1[02]\d{4} (?:blob )?(\w+)[^\t]*\t(.+)$/s;
const MISSING = { problem: "That file is missing from this clone." };

/** The blob id of each file of a commit or tree, or of the index if `head` is "index". */
export async function listBlobs(
  repository: Repository,
  head: string,
): Promise<Map<string, string>> {
  const entries =
    head === "index"
      ? await gitList(
          repository,
          ["ls-files", "--stage", "-z"],
          await indexBeingCommitted(repository),
        )
      : await gitList(repository, ["ls-tree", "-r", "-z", head]);
  const blobs = new Map<string, string>();
  for (const entry of entries) {
    const [, id, path] = ENTRY.exec(entry) ?? [];
    if (id && path) blobs.set(path, id);
  }
  return blobs;
}

export async function readBlobTexts(repository: Repository, ids: string[]): Promise<FileText[]> {
  await prefetch(repository, ids);
  const texts: FileText[] = [];
  for await (const bytes of readBlobs(repository, ids, MAX_FILE_BYTES + 1)) {
    texts.push(bytes ? decodeFile(bytes) : MISSING);
  }
  return texts;
}

/** A commit or the index. As in a diff, a link reads as the path that it leads to. */
export async function openGitTree(
  repository: Repository,
  head: string,
  isWithheld: (file: string) => boolean,
): Promise<Tree> {
  const blobs = await listBlobs(repository, head);
  let listed: string[] | undefined;
  const files = () => (listed ??= [...blobs.keys()].filter((file) => !isWithheld(file)).toSorted());

  return {
    files,
    locate(path) {
      const inside = toPosix(relative(repository.root, resolve(repository.root, path)));
      if (inside === "") return inside;
      if (inside.split("/")[0] === ".." || isAbsolute(inside)) {
        throw new Error(`Refused: ${path} is outside the repository.`);
      }
      if (isWithheld(inside)) throw withheld(path);
      if (blobs.has(inside) || files().some((file) => file.startsWith(`${inside}/`))) {
        return inside;
      }
      throw new Error(`${path} does not exist.`);
    },
    async read(wanted) {
      const ids = wanted.flatMap((file) => blobs.get(file) ?? []);
      const texts = (await readBlobTexts(repository, ids)).values();
      return wanted.map((file) => (blobs.has(file) ? texts.next().value : undefined) ?? NOT_A_FILE);
    },
  };
}
