// Generated copy of packages/helpers/src/snapshot/objects/packs.ts. Edit that file and run `pnpm sync`.
import { spawnSync } from "node:child_process";
import { closeSync, existsSync, linkSync, openSync, readdirSync, readSync } from "node:fs";
import { basename, join } from "node:path";
import { hasCode } from "@pugi/toolkit/errors";
import { gitProgram } from "@pugi/toolkit/find-program";
import { gitEnvironment } from "@pugi/toolkit/git-environment";
import type { Repository } from "../../git/repository.ts";
import { git } from "../../git/run.ts";
import { bisect } from "../base/sorted.ts";
import { type ObjectDatabase, objectId, readLoose } from "./loose.ts";

const INDEX_HEADER = Buffer.from("ff744f6300000002", "hex");
const IDS_START = INDEX_HEADER.length + 256 * 4;
const ID_BYTES = 20;
const IDS_PER_PAGE = 256;

export function packFolder(store: ObjectDatabase): string {
  return join(store.gitDir, "objects", "pack");
}

/** The paths of the whole packs in a folder, less their endings. */
export function listPacks(folder: string): string[] {
  const names = new Set(existsSync(folder) ? readdirSync(folder) : []);
  return [...names]
    .filter((name) => name.endsWith(".idx") && names.has(name.replace(/idx$/, "pack")))
    .map((name) => join(folder, name.slice(0, -".idx".length)));
}

/**
 * Hard-links a repository's packs into the store, so that committed files need no second copy and
 * still outlive that repository's gc. Where a link cannot be made, the files get stored instead.
 * Returns the store's paths of the packs that it now shares.
 */
export function borrowPacks(store: ObjectDatabase, source: string): string[] {
  return listPacks(source).flatMap((pack) => {
    const copy = join(packFolder(store), basename(pack));
    const isShared = [".pack", ".idx"].every((ending) => tryLink(pack + ending, copy + ending));
    return isShared ? [copy] : [];
  });
}

function tryLink(source: string, copy: string): boolean {
  try {
    linkSync(source, copy);
    return true;
  } catch (error) {
    return hasCode(error, "EEXIST");
  }
}

/** A tree or a manifest. A power cut can take the loose copy of one that an undo point has packed. */
export function readObject(store: ObjectDatabase, id: string): Buffer {
  try {
    return readLoose(store, id);
  } catch (error) {
    const args = ["--git-dir", store.gitDir, "cat-file", "--batch"];
    const options = { input: `${id}\n`, env: gitEnvironment(), maxBuffer: Infinity };
    const { stdout, status } = spawnSync(gitProgram(), args, options);
    if (status !== 0) throw error;
    const headerEnd = stdout.indexOf("\n");
    const type = stdout.toString("latin1", 0, headerEnd).includes(" tree ") ? "tree" : "blob";
    const content = stdout.subarray(headerEnd + 1, -1);
    if (objectId(type, content) !== id) throw error;
    return content;
  }
}

/** Packs these objects, and returns the pack's path less its ending. Git flushes the pack and its index. */
export async function writePack(
  store: Repository,
  ids: Iterable<string>,
  flags: string[] = [],
): Promise<string> {
  const base = join(packFolder(store), "pack");
  const args = ["-c", "core.fsync=pack,pack-metadata", "pack-objects", "-q", ...flags, base];
  const name = await git(store, args, { input: [...ids].map((id) => `${id}\n`).join("") });
  return `${base}-${name.trim()}`;
}

/** Says whether a pack holds an object, from its version 2 index, without loading that index. */
export class PackIndex {
  readonly pack: string;
  readonly #file: number;
  readonly #head = Buffer.alloc(IDS_START);
  /** The last steps of a search all fall in the page that was read last. */
  readonly #page = Buffer.alloc(IDS_PER_PAGE * ID_BYTES);
  #pageStart: number | undefined;

  constructor(pack: string) {
    this.pack = pack;
    this.#file = openSync(`${pack}.idx`, "r");
    readSync(this.#file, this.#head, 0, IDS_START, 0);
    if (!this.#head.subarray(0, INDEX_HEADER.length).equals(INDEX_HEADER)) this.#head.fill(0);
  }

  get size(): number {
    return this.#countUpTo(0xff);
  }

  has(id: string): boolean {
    const wanted = Buffer.from(id, "hex");
    const first = this.#countUpTo(wanted.readUInt8() - 1);
    const count = this.#countUpTo(wanted.readUInt8()) - first;
    const index = bisect(count, (probe) => this.#idAt(first + probe).compare(wanted) < 0);
    return index < count && this.#idAt(first + index).equals(wanted);
  }

  close(): void {
    closeSync(this.#file);
  }

  #idAt(index: number): Buffer {
    const inPage = index % IDS_PER_PAGE;
    if (this.#pageStart !== index - inPage) {
      this.#pageStart = index - inPage;
      readSync(this.#file, this.#page, { position: IDS_START + this.#pageStart * ID_BYTES });
    }
    return this.#page.subarray(inPage * ID_BYTES, (inPage + 1) * ID_BYTES);
  }

  #countUpTo(firstByte: number): number {
    return firstByte < 0 ? 0 : this.#head.readUInt32BE(INDEX_HEADER.length + firstByte * 4);
  }
}
