import { createHash } from "node:crypto";
import * as z from "zod";
import manifest from "../../../package.json" with { type: "json" };
import type { Cache } from "../../store/cache.ts";
import type { Secret } from "./rules.ts";

export interface Scanner {
  find(path: string, content: string): Promise<Secret[]>;
  /** Spares the next run in this repository the texts that had no secret. */
  save(): Promise<void>;
}

/** Only hashes of clean texts are kept. A text with a secret is searched on every run. */
export async function openScanner(cache: Cache, root: string): Promise<Scanner> {
  const key = ["without secrets", manifest.version, root];
  const cleanBefore = new Set(await cache.read(key, z.array(z.string())));
  const clean = new Set<string>();

  return {
    async find(path, content) {
      const digest = createHash("sha256").update(`${path}\0`).update(content).digest("hex");
      if (!cleanBefore.has(digest)) {
        const { findSecrets } = await import("./rules.ts");
        const secrets = await findSecrets(path, content);
        if (secrets.length > 0) return secrets;
      }
      clean.add(digest);
      return [];
    },
    async save() {
      if ([...clean].some((digest) => !cleanBefore.has(digest))) await cache.write(key, [...clean]);
    },
  };
}
