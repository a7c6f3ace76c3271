import { setImmediate as nextTurn } from "node:timers/promises";
import { GitError, type GitContext } from "../helpers/git/run.ts";
import { readBlobs } from "../helpers/git/samples.ts";

export type ReadBlob = (id: string) => Promise<string>;

/** Reads texts by their ids. Those asked for in one turn of the event loop share a git process. */
export function blobReader(context: GitContext): ReadBlob {
  let ids: string[] = [];
  let batch: Promise<(string | undefined)[]> | undefined;

  async function readBatch(): Promise<(string | undefined)[]> {
    await nextTurn();
    const blobs = readBlobs(context, ids, Infinity);
    [ids, batch] = [[], undefined];
    const texts = [];
    for await (const bytes of blobs) texts.push(bytes?.toString());
    return texts;
  }

  return async (id) => {
    const index = ids.push(id) - 1;
    const text = (await (batch ??= readBatch()))[index];
    if (text === undefined) throw new GitError(["cat-file"], `object ${id} is missing`);
    return text;
  };
}
