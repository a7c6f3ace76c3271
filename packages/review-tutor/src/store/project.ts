import { realpath, rm } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "@pugi/toolkit/errors";
import { DamagedRecordError, readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import { withCommas } from "@pugi/toolkit/text/format";
import { type Change, type Input, inTreeOrder } from "../change/input.ts";
import { lineCount, totalOf } from "../change/lines.ts";
import { LIMITS } from "../config/limits.ts";
import { idOf, sha256 } from "./digest.ts";
import { Log } from "./log.ts";
import { PreferenceFile } from "./preferences.ts";
import { INPUT_FORMAT, PROJECT_FORMAT } from "./records.ts";

/** Everything that is kept about one repository. */
export class Project {
  readonly log: Log;
  readonly preferences: PreferenceFile;
  readonly #folder: string;
  #lastUsed: Input | undefined;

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

  async add(change: Change): Promise<Input> {
    refuseTooLarge(change);
    const input = { id: idOf(change), ...change, files: inTreeOrder(change.files) };
    await writeRecord(this.#inputPath(input.id), INPUT_FORMAT, input);
    const { id: inputId, kind, title, lineage, head, files } = input;
    const { added, removed } = totalOf(files);
    const size = { files: files.length, added, removed };
    await this.log.append({ type: "opened", inputId, kind, title, lineage, head, ...size });
    this.#lastUsed = input;
    return input;
  }

  async input(id: string): Promise<Input> {
    if (this.#lastUsed?.id === id) return this.#lastUsed;
    const path = this.#inputPath(id);
    const input = await readRecord(path, INPUT_FORMAT);
    if (!input) throw new UserError(`${path} is gone.`, "Open its source again.");
    this.#lastUsed = input;
    return input;
  }

  /** Deletes an input with all that was made of it. The file goes first, to make room on the disk. */
  async forget(id: string): Promise<void> {
    await rm(this.#inputPath(id), { force: true });
    this.#lastUsed = undefined;
    await this.log.prune(id);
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
