import { readRecord, writeRecord } from "@pugi/toolkit/storage/records";
import pLimit from "p-limit";
import * as z from "zod";

const name = z.string().max(200);

export const levelSchema = z.enum(["beginner", "intermediate", "expert"]);
export const languageSchema = z.string().trim().min(1).max(40);

export const preferencesSchema = z
  .object({
    level: levelSchema,
    language: languageSchema,
    theme: z.enum(["light", "dark"]),
    layout: z.enum(["split", "unified"]),
    railWidth: z.number(),
    harness: name,
    /** The last choice for each harness. */
    models: z.record(name, z.object({ model: name, effort: name.optional() })),
  })
  .partial();

export type Preferences = z.output<typeof preferencesSchema>;
export type Level = z.output<typeof levelSchema>;

const FORMAT = { version: 1, schema: preferencesSchema };

/** The browser cannot keep these for us: each run has another port, and so another origin. */
export class PreferenceFile {
  readonly #path: string;
  readonly #queue = pLimit(1);

  constructor(path: string) {
    this.#path = path;
  }

  async read(): Promise<Preferences> {
    return (await readRecord(this.#path, FORMAT)) ?? {};
  }

  update(changes: Preferences): Promise<void> {
    return this.#queue(async () => {
      const stored = await this.read();
      const models = { ...stored.models, ...changes.models };
      await writeRecord(this.#path, FORMAT, { ...stored, ...changes, models });
    });
  }
}
