import type { FileChange } from "../helpers/git/changes.ts";
import { isBinaryPatch, parseHunks, parseRawPatch } from "../helpers/git/patch.ts";
import type { Repository } from "../helpers/git/repository.ts";
import { git } from "../helpers/git/run.ts";
import type { NewSecret } from "../record/run.ts";
import { type OwnCommit, ownRange } from "./commits.ts";
import { type DiffFile, toDiffFile } from "./diff-file.ts";
import { gitRecords, SEPARATOR } from "./git-records.ts";
import { prefetchBlobs } from "./partial-clone.ts";
import { anyOf, type Redactor } from "./secrets/redactor.ts";
import { fingerprintOf, PRIVATE_KEY } from "./secrets/secret.ts";
import { isKeyFile, type Skipped } from "./skip.ts";
import type { Target } from "./target.ts";

export interface AddedSecrets {
  /** Of a known shape. */
  newSecrets: NewSecret[];
  /** Values that only look like secrets. */
  possibleSecrets: NewSecret[];
}

type Sighting = Omit<NewSecret, "fingerprint"> & { value: string; isKnown: boolean };

const PATCHES = [
  // Git takes a larger file for binary without reading it.
  ["-c", "core.bigFileThreshold=8m"],
  ["diff-tree", "--stdin", "--no-commit-id", "-r", "-M", "--raw", "-z", "--patch"],
].flat();

/** Teaches a redactor the secrets of a change, and collects those that the change adds. */
export class SecretSearch {
  readonly #redactor: Redactor;
  readonly #added: Sighting[] = [];
  /** Such a value is in the history already, so to move it is not to add it. */
  readonly #removed = new Set<string>();

  constructor(redactor: Redactor) {
    this.#redactor = redactor;
  }

  /** Comes first, so that a secret in a name is hidden in the same way everywhere. */
  async addNames(files: FileChange[], skipped: Skipped[], commits: OwnCommit[]): Promise<void> {
    const oldNames = files.flatMap(({ status, path, oldPath = path }) => {
      return status === "added" ? [] : oldPath;
    });
    const names = [
      ...[...files, ...skipped].map(({ path }) => ({ file: path })),
      ...commits.flatMap(({ id, paths }) => paths.map((file) => ({ file, commit: id }))),
    ];
    const text = [...new Set([...oldNames, ...names.map(({ file }) => file)])].join("\n");
    for (const secret of await this.#redactor.learnNames(text)) {
      const place = names.find(({ file }) => file.includes(secret.value));
      if (oldNames.some((name) => name.includes(secret.value))) this.#removed.add(secret.value);
      else this.#added.push({ ...secret, ...place });
    }
  }

  async addMessages(commits: OwnCommit[]): Promise<void> {
    const secrets = await this.#redactor.learn(commits.map(({ message }) => message).join("\n"));
    for (const secret of secrets) {
      const commit = commits.find(({ message }) => message.includes(secret.value))?.id;
      this.#added.push({ ...secret, commit });
    }
  }

  async addFile(file: FileChange, code: DiffFile): Promise<void> {
    const sightings = await this.#search(file, code);
    for (const sighting of sightings.added) this.#added.push(sighting);
    for (const value of sightings.removed) this.#removed.add(value);
  }

  /** A push sends every commit, so a secret that a later one removes is published all the same. */
  async addCommits(repository: Repository, target: Target): Promise<void> {
    const range = ownRange(repository, target);
    if (range === undefined) return;
    const list = await git(repository, ["rev-list", "--reverse", "--topo-order", range, "--"]);
    const commits = list.split("\n").slice(0, -1);
    if (commits.length === 1 && commits[0] === target.head) return;

    const input = commits.map((commit) => `${commit}\n${SEPARATOR}`).join("");
    await prefetchBlobs(repository, input);
    // In a shallow clone, a commit at the boundary only seems to have added every file.
    const args = repository.isShallow ? PATCHES : [...PATCHES, "--root"];
    const seen = new Set(this.#added.map(({ value }) => value));
    for await (const record of gitRecords(repository, args, { input })) {
      const commit = commits.shift();
      const { added, removed } = await this.#searchPatch(record);
      for (const value of removed) seen.add(value);
      const fresh = added.filter(({ value, isKnown }) => isKnown && !seen.has(value));
      for (const sighting of fresh) {
        seen.add(sighting.value);
        this.#added.push({ ...sighting, commit });
      }
    }
  }

  result(): AddedSecrets {
    const added = this.#added.filter(({ value }) => !this.#removed.has(value));
    return this.#redactor.hide({
      newSecrets: toNewSecrets(added.filter(({ isKnown }) => isKnown)),
      possibleSecrets: toNewSecrets(added.filter(({ isKnown }) => !isKnown)),
    });
  }

  async #searchPatch(record: Buffer): Promise<{ added: Sighting[]; removed: string[] }> {
    const results = [];
    for (const { patch, ...entry } of parseRawPatch(record)) {
      const hunks = parseHunks(patch);
      const file = { ...entry, hunks, binary: isBinaryPatch(patch), untracked: false };
      results.push(await this.#search(file, toDiffFile(file)));
    }
    return {
      added: results.flatMap(({ added }) => added),
      removed: results.flatMap(({ removed }) => removed),
    };
  }

  async #search(
    file: FileChange,
    code: DiffFile,
  ): Promise<{ added: Sighting[]; removed: string[] }> {
    const isInKeyFile = isKeyFile(file);
    if (isInKeyFile && file.binary && file.status !== "deleted") {
      const sighting = { file: file.path, line: 1, kind: "key file", value: file.path };
      return { added: [{ ...sighting, isKnown: true }], removed: [] };
    }

    const rows = code.hunks.flat();
    const secrets = await this.#redactor.learn(rows.map((row) => row.text).join("\n"));
    if (secrets.length === 0) return { added: [], removed: [] };
    const byText = new Map(secrets.map((secret) => [(secret.prefix ?? "") + secret.value, secret]));
    const pattern = anyOf([...byText.keys()]);
    const sightings = rows.flatMap(({ sign, line, text }) => {
      const found = text.replaceAll("\0", "").match(pattern) ?? [];
      return found.flatMap((one) => byText.get(one) ?? []).map((one) => ({ ...one, sign, line }));
    });
    const old = new Set(sightings.filter(({ sign }) => sign !== "+").map(({ value }) => value));
    return {
      added: sightings
        .filter(({ value }) => !old.has(value))
        // In a file that is made for secrets, what looks like one is one.
        .map((one) => ({ ...one, file: file.path, isKnown: one.isKnown || isInKeyFile })),
      removed: sightings.filter(({ sign }) => sign === "-").map(({ value }) => value),
    };
  }
}

function toNewSecrets(sightings: Sighting[]): NewSecret[] {
  return sightings
    .filter((sighting, index) => !continues(sighting, sightings[index - 1]))
    .map(({ file, line, kind, value, commit }) => {
      return { file, line, kind, fingerprint: fingerprintOf(value), commit };
    });
}

/** The lines of one private key are one secret, and so are a key's id and its other half. */
function continues(next: Sighting, previous: Sighting | undefined): boolean {
  if (previous?.kind !== next.kind) return false;
  if (previous.file !== next.file || previous.commit !== next.commit) return false;
  const distance = (next.line ?? 0) - (previous.line ?? 0);
  return distance === 0 || (next.kind === PRIVATE_KEY && distance === 1);
}

export function placeOfSecret({ file, line, commit }: NewSecret): string {
  if (file === undefined) return `the message of commit ${commit?.slice(0, 12)}`;
  return line === undefined ? `the name of ${file}` : `${file}:${line}`;
}
