// Generated copy of packages/helpers/src/snapshot/seeds.ts. Edit that file and run `pnpm sync`.
import { gitBytes } from "../git/run.ts";
import type { Checkout } from "./checkout.ts";
import type { RawPath } from "./paths.ts";
import { SortedList } from "./sorted.ts";
import type { Store } from "./store.ts";

/** The id that the index gives a file of this size, if it can stand for the raw bytes. */
export type Seeds = (path: RawPath, size: number) => string | undefined;

const STRICT_STAT = ["-c", "core.trustctime=true", "-c", "core.checkStat=default"];
/** A change of line endings alters the size. These conversions need not. */
const UNCONVERTED = ":(attr:!filter !ident !working-tree-encoding)";
/** A merged regular file that is neither assumed unchanged nor skipped. */
const PLAIN_ENTRY = /^H 100\d{3} (\w{40}) 0\t/;
const ID_LENGTH = 40;
const ID_START = "H 100644 ".length;
const PATH_START = ID_START + ID_LENGTH + " 0\t".length;

/**
 * Spares the first checkpoint of a large checkout on a slow disk from reading every file. A filter
 * that was removed after a file was added goes unseen, so each seeded file is still read, later.
 */
export async function readSeeds(store: Store, checkout: Checkout): Promise<Seeds> {
  const [listing, differing] = await Promise.all([
    checkout.git(["ls-files", "-z", "-v", "--stage", "--", UNCONVERTED]),
    checkout.git([...STRICT_STAT, "diff-files", "-z", "--name-only", "--ignore-submodules"]),
  ]);
  const entries = new SortedList(listing, PATH_START);
  const dirty = new SortedList(differing);

  const ids = Buffer.alloc(entries.length * (ID_LENGTH + 1), "\n");
  for (let index = 0; index < entries.length; index++) {
    ids.write(entries.record(index).slice(ID_START), index * (ID_LENGTH + 1), ID_LENGTH, "latin1");
  }
  const answer = await checkout.withDeadline("cat-file", (signal) => {
    const args = ["cat-file", "--buffer", "--batch-check=%(objectsize)"];
    return gitBytes({ root: store.root, signal }, args, { input: ids });
  });
  // An object that the store lacks gets a line that is no number.
  const sizes = Float64Array.from(answer.toString("latin1").split("\n"), Number);

  return (path, size) => {
    const name = checkout.nameOf(path);
    const index = entries.indexFrom(name);
    if (entries.name(index) !== name || sizes[index] !== size || dirty.has(name)) return undefined;
    return PLAIN_ENTRY.exec(entries.record(index))?.[1];
  };
}
