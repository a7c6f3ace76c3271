// Generated copy of packages/helpers/src/snapshot/seeds.ts. Edit that file and run `pnpm sync`.
import { gitBytes } from "../git/run.ts";
import type { Checkout } from "./checkout.ts";
import type { RawPath } from "./paths.ts";
import { firstIndexFrom } from "./sorted.ts";
import type { Store } from "./store.ts";

/** The id that the index gives a file of this size, if it can stand for the raw bytes. */
export type Seeds = (path: RawPath, size: number) => string | undefined;

const ID_LINE_BYTES = 41;
const STRICT_STAT = ["-c", "core.trustctime=true", "-c", "core.checkStat=default"];
/** A change of line endings alters the size. These conversions need not. */
const UNCONVERTED = ":(attr:!filter !ident !working-tree-encoding)";
/** A merged regular file that is neither assumed unchanged nor skipped. */
const PLAIN_ENTRY = /(?<=^|\0)H 100\d{3} (\w{40}) 0\t([^\0]+)/g;

/**
 * Spares the first checkpoint of a large checkout from reading every file. A filter that has been
 * removed since a file was added goes unseen, so each seeded file is still read once, later.
 */
export async function readSeeds(store: Store, checkout: Checkout): Promise<Seeds> {
  const [listing, differing] = await Promise.all([
    checkout.git(["ls-files", "-z", "-v", "--stage", "--", UNCONVERTED]),
    checkout.git([...STRICT_STAT, "diff-files", "-z", "--name-only", "--ignore-submodules"]),
  ]);
  const dirty = new Set(differing.toString("latin1").split("\0"));
  const prefix = checkout.top === "" ? "" : `${checkout.top}/`;
  const paths: RawPath[] = [];
  const ids = Buffer.alloc(listing.length, "\n");
  for (const [, id = "", path = ""] of listing.toString("latin1").matchAll(PLAIN_ENTRY)) {
    if (dirty.has(path)) continue;
    ids.write(id, paths.length * ID_LINE_BYTES, "latin1");
    paths.push(path);
  }

  // An object that the store lacks gets a line that is no number.
  const answer = await checkout.withDeadline("cat-file", (signal) => {
    const args = ["cat-file", "--buffer", "--batch-check=%(objectsize)"];
    return gitBytes({ root: store.root, signal }, args, {
      input: ids.subarray(0, paths.length * ID_LINE_BYTES),
    });
  });
  const sizes = answer.toString("latin1").split("\n").map(Number);

  return (path, size) => {
    const name = path.slice(prefix.length);
    const index = firstIndexFrom(paths, name);
    if (paths[index] !== name || sizes[index] !== size) return undefined;
    return ids.toString("latin1", index * ID_LINE_BYTES, (index + 1) * ID_LINE_BYTES - 1);
  };
}
