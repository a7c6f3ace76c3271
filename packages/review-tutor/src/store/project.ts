import { realpath, rm } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { DamagedRecordError, readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import { withCommas } from "@pugi/toolkit/text/format";
import { inTreeOrder } from "../change/files.ts";
import type { Change, Input } from "../change/input.ts";
import { lineCount, totalOf } from "../change/lines.ts";
import { LIMITS } from "../config/limits.ts";
import { idOf, sha256 } from "./digest.ts";
import { type Forgotten, Log } from "./log.ts";
import { PreferenceFile } from "./preferences.ts";
import { INPUT_FORMAT, PROJECT_FORMAT } from "./records.ts";

/** The one on screen, and an earlier version whose notes are being followed. */
const CACHED_INPUTS = 2;

/** Everything that is kept about one repository. */
export class Project {
  readonly log: Log;
  readonly preferences: PreferenceFile;
  readonly #folder: string;
  /** The most recently used last. */
  readonly #cached = new Map<string, Input>();
  readonly #changedPaths = new Map<string, string[]>();

  static async open(home: string, root: string): Promise<Project> {
    const realRoot = await realpath(root);
    const folder = join(home, "projects", sha256(realRoot));
    const path = join(folder, "project.json");
    const stored = await readRecord(path, PROJECT_FORMAT).catch((error: unknown) => {
      // It holds nothing that cannot be written again.
      if (!(error instanceof DamagedRecordError)) throw error;
    });
    if (!stored) await writeRecord(path, PROJECT_FORMAT, { root: realRoot });
    return new Project(home, folder);
  }

  private constructor(home: string, folder: string) {
    this.#folder = folder;
    this.log = new Log(join(folder, "log.jsonl"));
    this.preferences = new PreferenceFile(join(home, "preferences.json"));
  }

  async add({ branch, ...change }: Change): Promise<Input> {
    refuseTooLarge(change);
    const input = { id: idOf(change), ...change, files: inTreeOrder(change.files) };
    await writeRecord(this.#inputPath(input.id), INPUT_FORMAT, input);
    const { id: inputId, kind, title, lineage, base, head, files } = input;
    const { added, removed } = totalOf(files);
    const size = { files: files.length, added, removed };
    const about = { kind, title, lineage, branch, base, head };
    await this.log.append({ type: "opened", inputId, ...about, ...size });
    return this.#cache(input);
  }

  async input(id: string): Promise<Input> {
    const input = this.#cached.get(id) ?? (await readRecord(this.#inputPath(id), INPUT_FORMAT));
    if (!input) {
      throw new UserError(
        "That source was deleted from History.",
        "Open it again, or choose another.",
      );
    }
    return this.#cache(input);
  }

  /** `undefined` if it is damaged or gone, which must not keep another input from opening. */
  inputIfReadable(id: string): Promise<Input | undefined> {
    return this.input(id).catch((error: unknown) => {
      if (error instanceof UserError) return undefined;
      throw error;
    });
  }

  async changedPaths(id: string): Promise<string[]> {
    const known = this.#changedPaths.get(id);
    const paths = known ?? (await this.inputIfReadable(id))?.files.map(({ path }) => path) ?? [];
    this.#changedPaths.set(id, paths);
    return paths;
  }

  /** Deletes an input with all that was made of it. The file goes first, to make room on the disk. */
  async forget(forgotten: Forgotten): Promise<void> {
    await rm(this.#inputPath(forgotten.inputId), { force: true });
    this.#cached.delete(forgotten.inputId);
    await this.log.prune(forgotten);
  }

  #cache(input: Input): Input {
    this.#cached.delete(input.id);
    this.#cached.set(input.id, input);
    for (const id of [...this.#cached.keys()].slice(0, -CACHED_INPUTS)) this.#cached.delete(id);
    return input;
  }

  #inputPath(id: string): string {
    return join(this.#folder, "inputs", `${id}.json`);
  }
}

function refuseTooLarge({ files }: Change): void {
  const sizes = {
    files: files.length,
    lines: lineCount(totalOf(files)),
    characters: files.reduce((total, { patch }) => total + patch.length, 0),
  };
  for (const unit of ["files", "lines", "characters"] as const) {
    if (sizes[unit] <= LIMITS[unit]) continue;
    throw new UserError(
      `This change has ${withCommas(sizes[unit])} ${unit}, and the limit is ${withCommas(LIMITS[unit])}.`,
      "Choose a smaller change, or add generated files to .gitignore.",
    );
  }
}
