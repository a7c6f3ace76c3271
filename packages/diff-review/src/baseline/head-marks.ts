import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import * as z from "zod";
import { type FileDiff, partlyApplied, rawPathsOf, type ViewedChange } from "../changes/file.ts";
import type { Hunk } from "../helpers/diff/lines.ts";
import { MODES } from "../helpers/git/modes.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { git, gitBytes } from "../helpers/git/run.ts";
import { copyIndex, type IndexVariable, withScratchIndex } from "../helpers/git/scratch-index.ts";
import { type RawPath, rawPath } from "../helpers/snapshot/base/paths.ts";
import { removeUnused } from "../unused-files.ts";

type Environment = Record<string, string>;

const objectId = z.string().regex(/^[0-9a-f]+$/);
const mark = z.object({
  path: z.string(),
  /** For a name that is not UTF-8: one character for each byte. */
  raw: z.string().optional(),
  mode: z.string().regex(/^\d{6}$/),
  id: objectId,
});
const MARKS = { version: 1, schema: z.object({ head: objectId, marks: z.array(mark) }) };

type Mark = z.infer<typeof mark>;

/**
 * The files that were reviewed on top of HEAD. Their contents are git objects in a folder of ours,
 * so git compares them under the repository's own rules, and the repository gains nothing.
 */
export class HeadMarks {
  readonly #repository: Repository;
  readonly #path: string;
  readonly #objects: string;
  readonly #head: string;
  readonly #env: Environment;

  constructor(repository: Repository, folder: string, head: string) {
    this.#repository = repository;
    this.#path = join(folder, "reviewed.json");
    this.#objects = join(folder, "objects");
    this.#head = head;
    this.#env = {
      GIT_OBJECT_DIRECTORY: this.#objects,
      // In quotes, a colon is part of the path.
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(repository.commonDir, "objects")),
    };
  }

  /** HEAD with the reviewed files in it, and the variables that let git read that tree. */
  async baseline(): Promise<{ tree: string; env: Environment } | undefined> {
    const stored = await this.#read();
    const marks = stored.length === 0 ? [] : await this.#withContents(stored);
    if (marks.length === 0) return undefined;
    const input = listForGit(marks.map((one) => `${one.mode} ${one.id}\t${rawPathOf(one)}`));
    return this.#withIndex(async (env) => {
      await git(this.#repository, ["read-tree", this.#head], { env });
      await git(this.#repository, ["update-index", "-z", "--index-info"], { env, input });
      return {
        tree: (await git(this.#repository, ["write-tree", "--missing-ok"], { env })).trim(),
        env: this.#env,
      };
    });
  }

  async keepContents(files: FileDiff[]): Promise<void> {
    const present = files.filter(({ entry }) => /^1[02]0/.test(entry.newMode));
    if (present.length === 0) return;
    const input = listForGit(present.flatMap((file) => rawPathsOf(file).slice(-1)));
    await this.#withIndex(async (env) => {
      // Whether git converts a file's line endings depends on what the index holds for it.
      await copyIndex(this.#repository, env.GIT_INDEX_FILE);
      const update = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
      await git(this.#repository, update, { env, input });
    });
  }

  async add(viewed: ViewedChange[]): Promise<void> {
    const added: Mark[] = [];
    const kept = await this.#exist(viewed.map(({ file }) => file.newId || this.#head));
    for (const [index, { file, hunks }] of viewed.entries()) {
      // A file that changed before it could be kept has no object, and so stays unreviewed.
      if (file.entry.patch === "" || !(kept[index] || needsNoObject(file.entry.newMode))) continue;
      added.push(...marksOf(file, hunks ? await this.#writePart(file, hunks) : file.newId));
    }
    const byPath = new Map([...(await this.#read()), ...added].map((one) => [one.path, one]));
    const marks = [...byPath.values()];
    await writeRecord(this.#path, MARKS, { head: this.#head, marks });
    const used = new Set(marks.map(({ id }) => join(id.slice(0, 2), id.slice(2))));
    await removeUnused(this.#objects, (name) => used.has(name));
  }

  /** A commit or a checkout that changes a file in HEAD makes that the state to compare with. */
  async #read(): Promise<Mark[]> {
    const stored = await readRecord(this.#path, MARKS);
    if (!stored || stored.head === this.#head) return stored?.marks ?? [];
    const [oldHeadExists] = await this.#exist([stored.head]);
    if (!oldHeadExists) return [];
    const compare = ["diff-tree", "-r", "--name-only", "-z", stored.head, this.#head];
    const names = await gitBytes(this.#repository, compare);
    const changed = new Set(names.toString("latin1").split("\0"));
    return stored.marks.filter((one) => !changed.has(rawPathOf(one)));
  }

  async #writePart(file: FileDiff, hunks: Hunk[]): Promise<string> {
    const context = { ...this.#repository, env: this.#env };
    const input = await partlyApplied(context, file, hunks);
    return (await git(context, ["hash-object", "-w", "--no-filters", "--stdin"], { input })).trim();
  }

  async #withContents(marks: Mark[]): Promise<Mark[]> {
    const exists = await this.#exist(marks.map(({ id }) => id));
    return marks.filter(({ mode }, index) => exists[index] || needsNoObject(mode));
  }

  async #exist(ids: string[]): Promise<boolean[]> {
    await mkdir(this.#objects, { recursive: true, mode: 0o700 });
    const options = { env: this.#env, input: ids.map((id) => `${id}\n`).join("") };
    const answers = await git(this.#repository, ["cat-file", "--batch-check"], options);
    return answers.split("\n").map((answer) => !answer.endsWith(" missing"));
  }

  async #withIndex<Result>(
    work: (env: Environment & IndexVariable) => Promise<Result>,
  ): Promise<Result> {
    await mkdir(this.#objects, { recursive: true, mode: 0o700 });
    return withScratchIndex((env) => work({ ...this.#env, ...env }));
  }
}

function needsNoObject(mode: string): boolean {
  return mode === MODES.absent || mode === MODES.submodule;
}

function marksOf({ entry, path }: FileDiff, id: string): Mark[] {
  const current = { path, raw: entry.rawPaths?.at(-1), mode: entry.newMode, id };
  if (entry.oldPath === undefined) return [current];
  const former = {
    path: entry.oldPath,
    raw: entry.rawPaths?.[0],
    mode: MODES.absent,
    id: entry.oldId,
  };
  return [former, current];
}

function rawPathOf({ path, raw }: Mark): RawPath {
  return raw ?? rawPath(path);
}

function listForGit(records: RawPath[]): Buffer {
  return Buffer.from(records.map((record) => `${record}\0`).join(""), "latin1");
}
