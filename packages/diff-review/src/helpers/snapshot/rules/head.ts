// Generated copy of packages/helpers/src/snapshot/rules/head.ts. Edit that file and run `pnpm sync`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileSignature } from "../base/stat.ts";
import type { Checkout } from "./checkout.ts";

/** Where HEAD was, and what shows without starting git that it has not moved. */
export interface WatchedHead {
  gitDir: string;
  commonDir: string;
  signature?: string;
  branch?: string;
  commit?: string;
}

/** A detached or unborn HEAD exits with 1, and a broken ref, which must not cost a checkpoint, with 128. */
const NO_VALUE = { answers: [1, 128] };
/** One process for both, as starting git is most of what a nested repository costs. */
const COMMIT_AND_NAME = ["rev-parse", "--revs-only", "HEAD", "--symbolic-full-name", "HEAD", "--"];

export async function refreshHead(checkout: Checkout, head: WatchedHead): Promise<WatchedHead> {
  const signature = headSignature(head);
  if (signature === head.signature) return head;
  const [commit, name] = await answerOf(checkout, COMMIT_AND_NAME);
  // A branch with no commit yet has its name only here.
  const [ref] = name ? [name] : await answerOf(checkout, ["symbolic-ref", "--quiet", "HEAD"]);
  const branch = ref === "HEAD" ? undefined : ref?.replace(/^refs\/heads\//, "");
  return { ...head, signature, branch, commit };
}

async function answerOf(checkout: Checkout, args: string[]): Promise<string[]> {
  const answer = await checkout.git(args, NO_VALUE);
  return answer.toString().split("\n").slice(0, -1);
}

function headSignature({ gitDir, commonDir }: WatchedHead): string {
  const pointer = readFileSync(join(gitDir, "HEAD"), "utf8").trim();
  const files = [
    join(commonDir, pointer.replace(/^ref: /, "")),
    join(commonDir, "packed-refs"),
    join(commonDir, "reftable", "tables.list"),
    join(gitDir, "reftable", "tables.list"),
  ];
  return [pointer, ...files.map(fileSignature)].join();
}
