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

export async function refreshHead(checkout: Checkout, head: WatchedHead): Promise<WatchedHead> {
  const signature = headSignature(head);
  if (signature === head.signature) return head;
  const answers = await Promise.all([
    checkout.git(["symbolic-ref", "--quiet", "HEAD"], NO_VALUE),
    checkout.git(["rev-parse", "--quiet", "--verify", "HEAD"], NO_VALUE),
  ]);
  const [ref, commit] = answers.map((answer) => answer.toString().trim() || undefined);
  return { ...head, signature, branch: ref?.replace(/^refs\/heads\//, ""), commit };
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
